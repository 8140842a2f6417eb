import { secondMs } from "../contract/units.js";
import type { Progress } from "../engine/host/offline.js";
import { note } from "../engine/host/process/stderr.js";

/** Says on stderr how far a download is: every two seconds, and when it has all the files that it knows of. */
export function fetchProgress(): Progress {
  let nextAtMs = performance.now() + 2 * secondMs;
  return (done, total, waitMs) => {
    if (waitMs) return note(`The server asks for fewer requests. Waiting ${Math.ceil(waitMs / secondMs)} s.`);
    if (performance.now() < nextAtMs && done < total) return;
    nextAtMs = performance.now() + 2 * secondMs;
    note(`Fetched ${done} of ${total} files found so far.`);
  };
}
