import type { ReactNode } from "react";
import { type Message, message } from "../../text/message.js";
import type { ListedQuestion } from "../data/questions.js";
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

/** The winning outcome, or why there is none. */
export function MarketResult({ state, winner }: Pick<ListedQuestion, "state" | "winner">): ReactNode {
  const { say } = useWords();
  return winner === null ? say(withoutWinner[state]) : <AsWritten>{winner}</AsWritten>;
}
