import type { ReactNode } from "react";
import { type Message, message } from "../../text/message.js";
import type { ListedQuestion } from "../data/questions.js";
import type { Words } from "../language/words.js";
import { AsWritten, useWords } from "./page.js";

const withoutWinner: Record<ListedQuestion["state"], Message> = {
  open: message("Awaiting result"),
  waiting: message("Awaiting result"),
  disputed: message("Disputed"),
  overdue: message("Overdue"),
  resolved: message("Split 50/50"),
  void: message("Cancelled"),
  "being played": message("Being played"),
  "void round": message("Void"),
};

export type Ending = Pick<ListedQuestion, "state" | "winner">;

/** The winning outcome, or why there is none. */
export function resultWords({ say }: Words, { state, winner }: Ending): string {
  return winner ?? say(withoutWinner[state]);
}

export function MarketResult(ending: Ending): ReactNode {
  const result = resultWords(useWords(), ending);
  return ending.winner === null ? result : <AsWritten>{result}</AsWritten>;
}
