import { readFileSync } from "node:fs";
import { type Check, failedCheck, passedCheck } from "../contract/agent.js";
import { failureOf } from "../contract/failure.js";
import { bounds } from "./bounds.js";
import { spareFiles } from "./open-files.js";

/** The check's name has a space, so that no contestant's key can equal it. */
const name = "open files";

/**
 * The most descriptors that one run holds: three pipes, six folders, and either two output pipes or a login's lock and
 * a `keptDir`.
 */
export const filesPerRun = 11;
/** pasta's three pipes, and the counters of traffic. */
const filesPerPrivateNetwork = 4;
/** A run in a round also has a `bench` socket and the connections to it. */
const filesPerRoundRun = filesPerRun + 1 + bounds.benchConnectionsAtOnce;
/** An idle engine holds about 30 descriptors. The rest are for consoles, exports and connections to the venue. */
const filesForEngine = 128;

/** Compares this process's limit on open files with what a sweep, its duels and the most rounds at once can need. */
export function checkFileLimit(contestants: number, roundsAtOnce: number, hasPrivateNetwork: boolean): Check {
  // A duel adds one run to the sweep, and a change of model queues one for that contestant.
  const sweepRuns = 2 * contestants;
  const networkFiles = hasPrivateNetwork ? (roundsAtOnce * contestants + sweepRuns) * filesPerPrivateNetwork : 0;
  const needed =
    filesForEngine +
    spareFiles +
    networkFiles +
    roundsAtOnce * contestants * filesPerRoundRun +
    sweepRuns * filesPerRun;
  const limit = fileLimit();
  const detail = `The limit is ${limit}, and the busiest play with this roster and rounds_at_once can need ${needed}.`;
  if (limit >= needed) return passedCheck(name, detail);
  const advised = 2 ** Math.ceil(Math.log2(needed));
  const remedy = `Run \`ulimit -n ${advised}\` before starting the engine, or set LimitNOFILE=${advised} in its service.`;
  return failedCheck(name, failureOf(detail, "sandbox"), remedy);
}

/** The soft limit, which Node has already raised as far as the hard one allows. */
function fileLimit(): number {
  return Number(/^Max open files\s+(\d+)/m.exec(readFileSync("/proc/self/limits", "utf8"))?.[1]);
}
