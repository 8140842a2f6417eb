import type { ExportSummary } from "../../contract/operations.js";
import { formatCount } from "../../text/format.js";

const listedPaths = 10;

export function describeFiles({ written, unchanged, removed, blocked }: ExportSummary): string {
  const counts = `${formatCount(written, "file")} written, ${unchanged} unchanged, ${removed} removed.`;
  if (blocked.length === 0) return counts;
  const paths = blocked.slice(0, listedPaths).join(", ") + (blocked.length > listedPaths ? " and more" : "");
  return `${counts}\nLeft alone, since Pitboss did not write what is there: ${paths}. Move a file away to get the site's own.`;
}
