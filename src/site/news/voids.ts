// Why a round, a sweep or a market is void, for readers.
import type { ReactNode } from "react";
import * as z from "zod";
import type { Coded } from "../../contract/coded.js";
import type { Cause } from "../../contract/failure.js";
import type { CodedVoid } from "../../record/codes/void-codes.js";
import { type Message, message } from "../../text/message.js";
import { asWritten } from "../components/page.js";
import type { Words } from "../language/words.js";
import { countParam, keyParam, type Readings, readCoded, reading } from "./reading.js";

const lossSentences: Record<Cause, Message> = {
  sandbox: message("The sandbox could not run {name}."),
  login: message("{name} could not sign in."),
  "usage-limit": message("{name} reached a usage limit."),
  model: message("The model of {name} was not available."),
  "vendor-outage": message("The service behind {name} was not available."),
  venue: message("The exchange could not serve {name}."),
  engine: message("The benchmark could not run {name}."),
  operator: message("The operator stopped {name}."),
};

export const causeParam = keyParam(lossSentences);
export const lostRunParam = z.object({ name: z.string(), cause: causeParam, self_reported: z.boolean() });

export function lostRunSentences({ name, cause, self_reported }: z.infer<typeof lostRunParam>, { say }: Words): string {
  const loss = say(lossSentences[cause], { name });
  return self_reported ? `${loss} ${say("The only evidence is the agent’s own report.")}` : loss;
}

export function reasonSentence(reason: string, words: Words): ReactNode {
  return words.rich("The operator’s reason: “{reason}”", { reason: asWritten(reason, words) });
}

const voidReadings: Readings<CodedVoid, ReactNode> = {
  operator: reading({ reason: z.string() }, ({ reason }, words) => reasonSentence(reason, words)),
  run_lost: reading(lostRunParam.shape, lostRunSentences),
  engine_stopped: reading({}, (_, { say }) => say("The benchmark stopped during the round.")),
  engine_lost_files: reading({}, (_, { say }) => say("The benchmark lost its files during the round.")),
  market_cancelled: reading({}, (_, { say }) => say("The market was cancelled.")),
  market_unresolved: reading({ days: countParam }, ({ days }, { say }) =>
    say("The market still had no result {days, plural, one {# day} other {# days}} after it closed.", { days }),
  ),
  market_resolved_early: reading({}, (_, { say }) => say("The market had its result before the round began.")),
  result_corrected: reading({}, (_, { say }) => say("The exchange corrected the result that had voided it.")),
};

export function readVoid(voided: Coded, words: Words): ReactNode {
  return readCoded(voidReadings, voided, words);
}

/** Whole sentences, which are plain text in English. */
export function voidWords(voided: Coded & { reason: string }, words: Words): ReactNode {
  return (
    readVoid(voided, words) ??
    words.rich("The reason on record: “{reason}”", { reason: asWritten(voided.reason, words) })
  );
}
