// The operator's steps, for readers. An audit entry has no params, so they are read from its subject.
import type { AuditEntry } from "../../contract/records.js";
import { auditActions } from "../../record/ledger/subjects.js";
import { type Message, message } from "../../text/message.js";
import { asWritten } from "../components/page.js";
import type { Words } from "../language/words.js";
import { valueAt } from "../value-at.js";
import { dateParam, type News, news } from "./reading.js";
import { reasonSentence } from "./voids.js";

const round = /^round (?<id>\d+)$/;
const sweep = /^sweep of (?<date>.+)$/;
const market = /^market (?<market>.+)$/;

/** The groups of `subject` are the values of `title`. */
const steps: Record<string, [subject: RegExp, title: Message]> = {
  pause: [/^play$/, message("The operator paused play")],
  resume: [/^play$/, message("The operator resumed play")],
  [auditActions.round]: [round, message("The operator started round {id} by hand")],
  [auditActions.summon]: [round, message("The operator started round {id}, an extra one that is in no table")],
  [auditActions.highStakes]: [round, message("The operator started round {id}, for high stakes")],
  [auditActions.sweep]: [sweep, message("The operator started the sweep of {date} by hand")],
  veto: [market, message("The operator barred market {market} from play")],
  unveto: [market, message("The operator allowed market {market} again")],
  duel: [
    /^(?<agent>[^:]+): (?<newModel>\S+) against (?<oldModel>\S+)$/,
    message("The operator set up a trial of {agent}’s models: {newModel} against {oldModel}"),
  ],
  accept: [/^the system clock$/, message("The operator accepted the machine’s clock as right")],
  restore: [/^home$/, message("The operator restored a backup")],
  "take over": [/^home$/, message("The operator let a restored copy take over the benchmark")],
};

/** One that is not known is given as it was written. */
export function stepNews({ action, subject, reason }: AuditEntry, words: Words): News {
  const [pattern, title] = valueAt(steps, action) ?? [];
  const match = pattern?.exec(subject);
  const { date, ...names } = match?.groups ?? {};
  const why = reason && reasonSentence(reason, words);
  if (!title || !match || !dateParam.optional().safeParse(date).success)
    return news(asWritten(`${action}: ${subject}`, words), [why]);
  const values = Object.entries(names).map(([key, name]) => [key, asWritten(name, words)]);
  return news(
    words.rich(title, { ...Object.fromEntries(values), date: date && words.longDate(date) }),
    (action === "pause" && pauseSentences(reason ?? "", words)) || [why],
  );
}

/** The round or the sweep that a step is about, if any. */
export function playOfStep({ subject }: AuditEntry): { roundId: number | null; sweepDate: string | null } {
  const id = round.exec(subject)?.groups?.id;
  return { roundId: id ? Number(id) : null, sweepDate: sweep.exec(subject)?.groups?.date ?? null };
}

/** A pause's end is recorded in front of the operator's own reason. */
function pauseSentences(recorded: string, words: Words): News["sentences"] | null {
  const [, date, time, reason] = /^until (\d{4}-\d\d-\d\d) (\d\d:\d\d(?::\d\d)?) UTC(?:: (.*))?$/s.exec(recorded) ?? [];
  const untilMs = Date.parse(`${date}T${time}Z`);
  if (Number.isNaN(untilMs)) return null;
  const end = words.say("The pause was set to end on {moment}.", { moment: words.moment(untilMs) });
  return [end, reason && reasonSentence(reason, words)];
}
