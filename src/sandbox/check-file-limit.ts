import { type Check, failedCheck, passedCheck } from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";
import { isVendorCli } from "../contract/contestant.js";
import { failureOf } from "../contract/failure.js";
import type { RunnerOptions } from "./agent-runner.js";
import { bounds } from "./bounds.js";
import { spareFiles } from "./open-files.js";

/** The check's name has a space, so that no contestant's key can equal it. */
const name = "open files";

/**
 * The most descriptors that one run holds: three pipes, six folders, and either two output pipes or a login's lock and
 * a `keptDir`.
 */
export const filesPerRun = 11;
/** pasta's three pipes, the counters of traffic, and the DNS relay with its queries. */
const filesPerPrivateNetwork = 5 + bounds.lookupsAtOnce;
/** Its listener, and each connection from the sandbox with one to the vendor. */
const filesPerGateway = 1 + 2 * bounds.gatewayCallsAtOnce;
/** A run in a round also has a `bench` socket and the connections to it. */
const filesPerRoundRun = filesPerRun + 1 + bounds.benchConnectionsAtOnce;
/** An idle engine holds about 30 descriptors. The rest are for consoles, exports and connections to the venue. */
const filesForEngine = 128;

/** A duel adds one run to the sweep, and a change of model queues one for that contestant. */
export const sweepRunsEach = 2;

/** Compares the limit on open files with what a sweep, its duels and the most rounds at once can need. */
export function checkFileLimit(
  limit: number,
  contestants: Pick<Contestant, "cli">[],
  roundsAtOnce: number,
  { network, hideKeys }: Pick<RunnerOptions, "network" | "hideKeys">,
): Check {
  const needed = contestants.reduce((sum, { cli }) => {
    const networkFiles =
      (network === "private" ? filesPerPrivateNetwork : 0) + (hideKeys && isVendorCli(cli) ? filesPerGateway : 0);
    return sum + roundsAtOnce * (filesPerRoundRun + networkFiles) + sweepRunsEach * (filesPerRun + networkFiles);
  }, filesForEngine + spareFiles);
  const detail = `The limit is ${limit}, and the busiest play with this roster and rounds_at_once can need ${needed}.`;
  if (limit >= needed) return passedCheck(name, detail);
  const advised = 2 ** Math.ceil(Math.log2(needed));
  const remedy = `Run \`ulimit -n ${advised}\` before starting the engine, or set LimitNOFILE=${advised} in its service.`;
  return failedCheck(name, failureOf(detail, "sandbox"), remedy);
}
