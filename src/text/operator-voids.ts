// What the operator took out of the tables, as it is said beside them.

import type { ForecastStanding, Standings } from "../contract/standings.js";
import { formatCount, listWords } from "./format.js";

interface Voided extends Pick<Standings, "operatorVoids" | "orderWithoutVoids"> {
  forecasts: Pick<ForecastStanding, "agent" | "name" | "rank">[];
}

/** `The operator voided 2 sweeps, and excused 1 run. Without that, the order is Bob, Ann.`, or nothing. */
export function operatorVoidsWords(voided: Voided): string {
  const { sweeps, markets, excuses } = voided.operatorVoids;
  const counts = [sweeps > 0 && formatCount(sweeps, "sweep"), markets > 0 && formatCount(markets, "market")];
  const voids = listWords(counts.filter((count) => count !== false));
  const acts = [voids && `voided ${voids}`, excuses > 0 && `excused ${formatCount(excuses, "run")}`].filter(Boolean);
  return acts.length === 0 ? "" : `The operator ${acts.join(", and ")}.${otherOrderWords(voided)}`;
}

function otherOrderWords({ orderWithoutVoids: order, forecasts }: Voided): string {
  if (!order) return "";
  if (order.length === 0) return " Without that, no agent has a rank.";
  const dropped = forecasts.filter(({ agent, rank }) => rank !== null && !order.some((each) => each.agent === agent));
  const unranked = dropped.length > 0 ? `, with no rank for ${listWords(dropped.map(({ name }) => name))}` : "";
  return ` Without that, the order is ${order.map(({ name }) => name).join(", ")}${unranked}.`;
}

/** A void round's bets are not public, so there is no order without it. */
export function voidedRoundsWords(rounds: number): string {
  return rounds === 0 ? "" : `The operator voided ${formatCount(rounds, "round")}, which this table leaves out.`;
}
