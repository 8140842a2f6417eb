import type { ExportSummary } from "../../contract/answers.js";
import { formatCount } from "../../text/format.js";

const listedPaths = 10;

export function describeFiles({ written, unchanged, removed, blocked }: ExportSummary): string {
  const counts = `${formatCount(written, "file")} written, ${unchanged} unchanged, ${removed} removed.`;
  if (blocked.length === 0) return counts;
  return `${counts}\nLeft alone, since Pitboss did not write what is there: ${describePaths(blocked)}. Move a file away to get the site's own.`;
}

export function describePaths(paths: string[]): string {
  return (
    paths.slice(0, listedPaths).join(", ") +
    (paths.length > listedPaths ? ` and ${paths.length - listedPaths} more` : "")
  );
}
