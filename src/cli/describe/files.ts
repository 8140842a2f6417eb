import type { ExportSummary } from "../../contract/answers.js";
import { cleanLine } from "../../text/clean.js";
import { formatCount } from "../../text/format.js";

const listedPaths = 10;

export function describeFiles({ written, unchanged, removed, blocked, cardsFailure }: ExportSummary): string {
  const counts = `${formatCount(written, "file")} written, ${unchanged} unchanged, ${removed} removed.`;
  const notes = [
    blocked.length > 0 &&
      `Left alone, since Pitboss did not write what is there: ${describePaths(blocked)}. Move a file away to get the site's own.`,
    cardsFailure &&
      `Cards were left out, since one could not be drawn: ${cleanLine(cardsFailure)}. Check that Pitboss is installed whole.`,
  ];
  return [counts, ...notes].filter(Boolean).join("\n");
}

export function describePaths(paths: string[]): string {
  return (
    paths.slice(0, listedPaths).join(", ") +
    (paths.length > listedPaths ? ` and ${paths.length - listedPaths} more` : "")
  );
}
