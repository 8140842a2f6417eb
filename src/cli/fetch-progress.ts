import { secondMs } from "../contract/units.js";
import type { Progress } from "../engine/verify/source/download.js";
import { note } from "./output.js";

/** Says on stderr how far a download is: at its first file, and then every two seconds. */
export function fetchProgress(): Progress {
  let nextAtMs = 0;
  return (done, total) => {
    if (performance.now() < nextAtMs) return;
    nextAtMs = performance.now() + 2 * secondMs;
    note(`Fetched ${done} of ${total} files found so far.`);
  };
}
