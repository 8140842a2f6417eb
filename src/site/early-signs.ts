// What is known before a verdict, in plain words. The console's rules decide each case, so the two cannot disagree.
import { mostSweepsToVerdict, type Verdict, type Wait } from "../contract/standings.js";
import { leastSweeps } from "../record/stats/confidence-sequence.js";
import { type EarlySigns, earlySideOf, isCopy, outlookOf, type Stance, stanceOf } from "../text/early-signs.js";
import { type Message, message } from "../text/message.js";
import { type Entrant, isBaseline } from "./components/caveats.js";
import type { Standing } from "./data/standings.js";
import type { Words } from "./language/words.js";
import { isWithheldByStrictReading, namesOf } from "./verdict.js";

/** A baseline has no views, however far it is from the price. */
type SiteStance = Stance | "rule";

export function siteStanceOf(distanceFromCrowd: number, entrant: Entrant): SiteStance {
  const stance = stanceOf(distanceFromCrowd);
  return stance === "own" && isBaseline(entrant) ? "rule" : stance;
}

export const stanceWords: Record<SiteStance, Message> = {
  copy: message("a copy"),
  near: message("near a copy"),
  own: message("views of its own"),
  rule: message("by a fixed rule"),
};

const stanceSentences: Record<SiteStance, Message> = {
  copy: message("{names} {count, plural, one {copies} other {copy}} the market’s price."),
  near: message("{names} {count, plural, one {stays} other {stay}} near the market’s price."),
  own: message("{names} {count, plural, one {has views of its own} other {have views of their own}}."),
  rule: message("{names} {count, plural, one {departs} other {depart}} from the market’s price by a fixed rule."),
};

const signSentences = {
  better: message("The early sign is good for {names}: prices later moved towards the forecasts."),
  worse: message("The early sign is bad for {names}: the crowd was nearer to later prices."),
};

export const earlySignLimit = message(
  "An early sign confirms nothing, and can be wrong: it cannot see what the market never learns.",
);

const noEstimate = message("no estimate");

const outlookWords: Record<Exclude<ReturnType<typeof outlookOf>, number | "too-far">, [Message, Message?]> = {
  confirmed: [message("confirmed now")],
  retired: [noEstimate, message("a retired agent plays no more")],
  "too-few-events": [noEstimate, message("too few results so far")],
  "no-gap": [noEstimate, message("there is no gap to confirm")],
  "no-interval": [noEstimate, message("a gap that never varies has no margin")],
  "strict-reading": [noEstimate, message("the strict reading would not confirm it")],
  bootstrap: [noEstimate, message("the two margins for luck disagree")],
};

/** An export before format 3 has neither a wait nor a reason for its lack. */
export function hasWait({ sweepsToVerdict, noEstimate }: Wait): boolean {
  return sweepsToVerdict !== null || noEstimate !== null;
}

/** The sweeps that an agent's gap to the crowd rests on. Its trend has a point for each, until long after `leastSweeps`. */
export function scoredSweepsOf({ gapTrend }: Standing): number {
  return gapTrend.length;
}

/** Such a wait is only what the rules ask of any verdict, and no estimate. */
function isLeastWait(furtherSweeps: number, scoredSweeps: number): boolean {
  return scoredSweeps + furtherSweeps <= leastSweeps;
}

/** What stands under "Verdict at this rate", and why if it is no figure. */
export function waitWords(
  wait: Wait,
  scoredSweeps: number,
  isRetired: boolean,
  { say }: Words,
): [wait: string, why: string | null] {
  const outlook = outlookOf(wait, isRetired);
  if (typeof outlook === "number" && isLeastWait(outlook, scoredSweeps))
    return [
      say("in at least {count, plural, one {# sweep} other {# sweeps}}", { count: outlook }),
      say("a verdict needs {count, number} sweeps", { count: leastSweeps }),
    ];
  if (typeof outlook === "number")
    return [say("in {count, plural, one {# sweep} other {# sweeps}}", { count: outlook }), null];
  if (outlook === "too-far")
    return [say("over {count, number} sweeps away", { count: mostSweepsToVerdict }), say("the gap is too small")];
  const [brief, why] = outlookWords[outlook];
  return [say(brief), why ? say(why) : null];
}

/** Null for a copy, and without closing prices. */
export function earlySideIn(row: EarlySigns): Verdict | null {
  return row.vsClose && !isCopy(row) ? earlySideOf(row.vsClose) : null;
}

interface Waiting extends Standing {
  stance: SiteStance;
  side: Verdict | null;
  outlook: ReturnType<typeof outlookOf>;
}

/** A line for each thing that is known of those who still await a verdict. None once an agent is confirmed better. */
export function meanwhileLines(standings: Standing[], words: Words): string[] {
  const waiting = standings.flatMap((standing) => waitingOf(standing) ?? []);
  const isAnswered = standings.some(
    ({ accuracy }) => accuracy?.vsCrowd?.confirmed && accuracy.vsCrowd.verdict === "better",
  );
  if (isAnswered || waiting.length === 0) return [];
  const about = (isMeant: (agent: Waiting) => boolean, sentence: Message): string[] => {
    const meant = waiting.filter(isMeant);
    return meant.length > 0 ? [words.say(sentence, { names: namesOf(meant, words), count: meant.length })] : [];
  };
  const stances = (["own", "rule", "near", "copy"] as const).flatMap((stance) =>
    about((agent) => agent.stance === stance, stanceSentences[stance]),
  );
  const withheld = about(
    ({ accuracy }) => isWithheldByStrictReading(accuracy),
    message("Only the strict reading withholds a verdict on {names}."),
  );
  const signs = (["better", "worse"] as const).flatMap((side) =>
    about((agent) => agent.side === side, signSentences[side]),
  );
  return [
    stances,
    withheld,
    [nextVerdictSentence(waiting, words)],
    signs.length > 0 ? [...signs, words.say(earlySignLimit)] : [],
  ]
    .map((sentences) => sentences.join(" "))
    .filter(Boolean);
}

function waitingOf(standing: Standing): Waiting | null {
  const { accuracy, contestant } = standing;
  if (contestant.isRetired || !accuracy?.vsCrowd || accuracy.vsCrowd.confirmed) return null;
  if (accuracy.distanceFromCrowd === null) return null;
  const stance = siteStanceOf(accuracy.distanceFromCrowd, contestant);
  return { ...standing, stance, side: earlySideIn(accuracy), outlook: outlookOf(accuracy.vsCrowd, false) };
}

function nextVerdictSentence(waiting: Waiting[], words: Words): string {
  const { say } = words;
  const count = Math.min(...waiting.flatMap(({ outlook }) => (typeof outlook === "number" ? outlook : [])));
  const next = waiting.filter(({ outlook }) => outlook === count);
  if (next.length > 0 && next.every((agent) => isLeastWait(count, scoredSweepsOf(agent))))
    return say(
      "The next verdict against the crowd is at least {count, plural, one {# sweep} other {# sweeps}} away. It would concern {names}, and need not be a win.",
      { count, names: namesOf(next, words) },
    );
  if (next.length > 0)
    return say(
      "At this rate, the next verdict against the crowd is {count, plural, one {# sweep} other {# sweeps}} away. It would concern {names}, and need not be a win.",
      { count, names: namesOf(next, words) },
    );
  if (waiting.some(({ outlook }) => outlook === "too-few-events"))
    return say("There are too few results to say when a verdict will come.");
  return say("At this rate, no new verdict against the crowd is in sight.");
}
