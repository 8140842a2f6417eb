import { baselineStrategies } from "../../contract/contestant.js";
import type { PublicContestant } from "../../record/facts/contestant.js";
import type { Player } from "../../record/facts/run.js";
import type { Entrant } from "../components/caveats.js";

export type PlayEntrant = Entrant & Pick<PublicContestant, "color">;

/** One whose pick is withheld has no model. */
type Playing = Player & { requestedModel?: string };

export function entrantsOf(players: Playing[], contestants: PublicContestant[]): PlayEntrant[] {
  return players.map((player) => entrantOf(player, contestants));
}

/** A key may have passed between a baseline and an AI agent since, so the play's own model decides which it was. */
export function entrantOf({ agent, name, requestedModel }: Playing, contestants: PublicContestant[]): PlayEntrant {
  const contestant = contestants.find(({ key }) => key === agent);
  const model = requestedModel ?? contestant?.model ?? "";
  // The operator's own program may give its model any name.
  const wasBaseline = contestant?.cli !== "command" && baselineStrategies.some((strategy) => strategy === model);
  return { name, model, color: contestant?.color ?? "", cli: wasBaseline ? "baseline" : "" };
}
