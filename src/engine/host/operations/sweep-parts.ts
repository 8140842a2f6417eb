// Which part of a sweep the operator means, and whether it can be voided.

import { uncoded } from "../../../contract/coded.js";
import { isExcusable } from "../../../contract/counting.js";
import { Refusal } from "../../../contract/failure.js";
import type { Sweep, SweepPart, SweepVoid, SweptMarket } from "../../../contract/records.js";
import type { PartParams } from "../../../record/codes/play-incidents.js";
import { partWords } from "../../../record/codes/play-incidents.js";
import { capitalised } from "../../../text/format.js";
import { contestantNamed, marketNotFound } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import { sweepRunName } from "../../../text/sweeps.js";

export interface FoundPart {
  /** As the store takes it, with a market named by its condition id. */
  part: SweepPart;
  /** As an incident names it. */
  named: PartParams;
  void: SweepVoid | null;
  /** The markets whose results bear on it. */
  markets: SweptMarket[];
  /** The sweep as it would be with the part's void switched on or off. */
  changed: Sweep;
}

/** Finds the sweep, run or market, and throws if it cannot be voided. With `reverse`, throws if it is not void. */
export function checkedPart(sweep: Sweep, part: SweepPart, reverse: boolean): FoundPart {
  const { date } = sweep;
  if (!sweep.seal) throw new Refusal(`The sweep of ${date} is not sealed yet. Try again when it has ended.`);
  if (part.agent !== undefined && part.market !== undefined) throw new Refusal("Name an agent or a market, not both.");
  const found = findPart(sweep, part, reverse ? null : { reason: "", atMs: 0, ...uncoded });
  const subject = capitalised(partWords(found.named));
  const state = part.agent === undefined ? "void" : "excused";
  const isWhole = part.agent === undefined && part.market === undefined;
  if (reverse && !found.void) throw new Refusal(`${subject} is not ${state}.`);
  if (!reverse && found.void) throw new Refusal(`${subject} is already ${state}: ${found.void.reason}`);
  if (!reverse && !isWhole && sweep.void) throw new Refusal(`The whole sweep of ${date} is void: ${sweep.void.reason}`);
  return found;
}

function findPart(sweep: Sweep, { date, agent, market }: SweepPart, next: SweepVoid | null): FoundPart {
  const whole = { date, market_id: null, agent: null, name: null };
  const seeThem = `\`pitboss sweeps ${date}\` shows them.`;
  if (market !== undefined) {
    const swept =
      sweep.markets.find((each) => each.market.conditionId === market) ??
      sweep.markets.find((each) => each.market.id === market);
    if (!swept) {
      const known = sweep.markets.map((each) => each.market);
      throw marketNotFound(`The sweep of ${date} has no market ${shown(market)}.`, market, known, seeThem);
    }
    const markets = sweep.markets.map((each) => (each === swept ? { ...each, void: next } : each));

    return {
      part: { date, market: swept.market.conditionId },
      named: { ...whole, market_id: swept.market.id },
      void: swept.void,
      markets: [swept],
      changed: { ...sweep, markets },
    };
  }
  if (agent === undefined) {
    return {
      part: { date },
      named: whole,
      void: sweep.void,
      markets: sweep.markets,
      changed: { ...sweep, void: next },
    };
  }
  const entrants = sweep.runs.map((run) => ({ key: run.agent, name: run.name, run }));
  const { key, run } = contestantNamed(agent, entrants, `The sweep of ${date} has no run by ${shown(agent)}.`);
  if (!isExcusable(run)) {
    const why = run.status === "infra" ? "is already lost to infrastructure" : "missed no market";
    throw new Refusal(
      `The run of ${run.name} ${why}, so there is nothing to excuse. Forecasts that were given always count.`,
    );
  }
  const runs = sweep.runs.map((each) => (each === run ? { ...each, excused: next } : each));
  const named = { ...whole, agent: key, name: sweepRunName(run) };
  return { part: { date, agent: key }, named, void: run.excused, markets: sweep.markets, changed: { ...sweep, runs } };
}
