// A round as one row of a list, in any language.
import { dateOf } from "../../contract/units.js";
import type { PublicRound } from "../../record/facts/round.js";
import { resultOf } from "../../record/stats/round-outcome.js";
import type { Message } from "../../text/message.js";
import { phrases } from "../../text/phrases.js";
import { roundStates } from "../data/questions.js";
import { exhibitionWords } from "../labels.js";
import type { Words } from "../language/words.js";
import { roundPath } from "../paths.js";
import type { Ending } from "./market-result.js";
import { AsWritten, Link } from "./page.js";
import { WithNote } from "./parts.js";
import type { Column } from "./table.js";

export interface RoundSummary {
  roundId: number;
  date: string;
  question: string;
  exhibition: Message | null;
  state: PublicRound["state"];
  /** Null before the result, after a split, and in a void round. */
  winner: string | null;
  agentsRight: number;
  agents: number;
}

export function roundSummaryOf(round: PublicRound): RoundSummary {
  return {
    roundId: round.id,
    date: dateOf(round.startedAtMs),
    question: round.market.question,
    exhibition: exhibitionWords(round),
    state: round.state,
    winner: resultOf(round)?.winner ?? null,
    agentsRight: round.entries.filter(({ score }) => score?.won).length,
    agents: round.entries.length,
  };
}

export function roundColumn({ say, shortDate }: Words): Column<RoundSummary> {
  return {
    head: say("Question"),
    cell: ({ roundId, date, question, exhibition }) => {
      const name = say("Round {id}", { id: roundId });
      return (
        <WithNote note={phrases(name, shortDate(date), exhibition && say(exhibition))}>
          <Link to={roundPath(roundId)}>{question.trim() ? <AsWritten>{question}</AsWritten> : name}</Link>
        </WithNote>
      );
    },
  };
}

export function endingOf({ state, winner }: RoundSummary): Ending {
  return { state: roundStates[state], winner };
}
