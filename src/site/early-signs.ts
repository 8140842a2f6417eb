// What is known before a verdict, in plain words. The console's rules decide each case, so the two cannot disagree.
import { mostSweepsToVerdict, type Verdict, type Wait } from "../contract/standings.js";
import { type EarlySigns, earlySideOf, isCopy, outlookOf, type Stance, stanceOf } from "../text/early-signs.js";
import { type Message, message } from "../text/message.js";
import type { Standing } from "./data/standings.js";
import type { Words } from "./language/words.js";
import { namesOf } from "./verdict.js";

export const stanceWords: Record<Stance, Message> = {
  copy: message("a copy"),
  near: message("near a copy"),
  own: message("views of its own"),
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

/** What stands under "Verdict at this rate", and why if it is no figure. */
export function waitWords(wait: Wait, isRetired: boolean, { say }: Words): [wait: string, why: string | null] {
  const outlook = outlookOf(wait, isRetired);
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

/** A sentence for each thing that is known of those who still await a verdict. None once an agent is confirmed better. */
export function meanwhileSentences(standings: Standing[], words: Words): string[] {
  const { say } = words;
  if (standings.some(({ accuracy }) => accuracy?.vsCrowd?.confirmed && accuracy.vsCrowd.verdict === "better"))
    return [];
  const waiting = standings.flatMap((standing) => {
    const { accuracy, contestant } = standing;
    if (contestant.isRetired || !accuracy?.vsCrowd || accuracy.vsCrowd.confirmed) return [];
    if (accuracy.distanceFromCrowd === null) return [];
    const [stance, side] = [stanceOf(accuracy.distanceFromCrowd), earlySideIn(accuracy)];
    return { ...standing, stance, side, sweeps: accuracy.vsCrowd.sweepsToVerdict ?? Infinity };
  });
  if (waiting.length === 0) return [];
  const about = (isMeant: (agent: (typeof waiting)[number]) => boolean, sentence: Message, values = {}): string => {
    const meant = waiting.filter(isMeant);
    return meant.length > 0 ? say(sentence, { names: namesOf(meant, words), count: meant.length, ...values }) : "";
  };
  const stances = [
    about(
      ({ stance }) => stance === "own",
      message("{names} {count, plural, one {has views of its own} other {have views of their own}}."),
    ),
    about(
      ({ stance }) => stance === "near",
      message("{names} {count, plural, one {stays} other {stay}} near the market’s price."),
    ),
    about(
      ({ stance }) => stance === "copy",
      message("{names} {count, plural, one {copies} other {copy}} the market’s price."),
    ),
  ];
  const soonest = Math.min(...waiting.map(({ sweeps }) => sweeps));
  const wait = Number.isFinite(soonest)
    ? about(
        ({ sweeps }) => sweeps === soonest,
        message(
          "At this rate, the next verdict comes in {sweeps, plural, one {# sweep} other {# sweeps}}, for {names}.",
        ),
        { sweeps: soonest },
      )
    : say("There is no estimate yet of when the next verdict will come.");
  const signs = [
    about(
      ({ side }) => side === "better",
      message("The early sign is good for {names}: prices later moved towards the forecasts."),
    ),
    about(
      ({ side }) => side === "worse",
      message("The early sign is bad for {names}: later prices were nearer to the crowd’s forecasts."),
    ),
  ].filter(Boolean);
  const lines = [stances, [wait], signs.length > 0 ? [...signs, say(earlySignLimit)] : []];
  return lines.map((line) => line.filter(Boolean).join(" ")).filter(Boolean);
}
