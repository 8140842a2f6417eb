// Written from third parties' descriptions of `agy models`. The CLI itself has not been run.
import type { OfferedModel } from "../../../contract/agent.js";
import { placeIn } from "../shared/catalogue-fields.js";

/** A tier that Pitboss does not know, as a new flagship's would be, goes at the empty name. */
const tiersStrongestFirst = ["", "pro", "flash", "flash-lite"];
const levelsStrongestFirst = ["high", "medium", "low"];

/** Matches an id, such as `gemini-3.1-pro-high`, and a name, such as `Gemini 3.1 Pro (High)`. */
const modelPattern = /\bgemini[- ](\d{1,3})(?:\.(\d{1,3}))?[- ]([a-z]{1,20}(?:[- ]lite)?)(?:-| \()(high|medium|low)\b/;

/** Reads Google's models out of `agy models`, which has other labs' too. The newest is first, at its highest level. */
export function readAgyCatalogue(lines: string[]): OfferedModel[] {
  return lines
    .flatMap((line) => {
      const [text, major, minor = 0, tierWords = "", level] = modelPattern.exec(line.toLowerCase()) ?? [];
      if (!text) return [];
      return {
        id: text.replace(/ \(?/g, "-"),
        major: Number(major),
        minor: Number(minor),
        tier: Math.max(0, tiersStrongestFirst.indexOf(tierWords.replace(" ", "-"))),
        level: placeIn(levelsStrongestFirst, level),
      };
    })
    .sort(
      (left, right) =>
        right.major - left.major || right.minor - left.minor || left.tier - right.tier || left.level - right.level,
    )
    .map(({ id }) => ({ id, reasoningLevels: [] }));
}
