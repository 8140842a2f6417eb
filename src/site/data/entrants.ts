import type { PublicContestant } from "../../record/facts/contestant.js";
import type { Player } from "../../record/facts/run.js";
import type { Entrant } from "../components/caveats.js";

export type PlayEntrant = Entrant & Pick<PublicContestant, "color">;

/** One for each player, under the name that it played by. One that `contestants` lacks has no colour, and is no baseline. */
export function entrantsOf(players: Player[], contestants: PublicContestant[]): PlayEntrant[] {
  return players.map(({ agent, name }) => {
    const { color = "", cli = "", model = "" } = contestants.find(({ key }) => key === agent) ?? {};
    return { name, color, cli, model };
  });
}
