// A run's use of the CPU and the network, for the operator.
import type { Failure } from "../contract/failure.js";
import type { Activity, Resources, Traffic } from "../contract/resources.js";
import { secondMs } from "../contract/units.js";
import { formatStopwatch } from "./format.js";

interface NamedRun {
  agent: string;
  name: string;
  resources?: Resources | null;
}

/** A shorter pause is only the gap between two requests. */
const quietAfterMs = 5 * secondMs;

/**
 * For a pane, while the run lasts: `↑12 kB ↓1.4 MB`, then `quiet 0:42` once nothing moves. The measures lag
 * behind the output, so there is no quiet just after `spokeAtMs`.
 */
export function liveTrafficWords(
  { traffic, activity }: Pick<Resources, "traffic" | "activity">,
  elapsedMs: number,
  spokeAtMs = 0,
): string {
  // A CLI's pings and retries move bytes, so only its model's data ends the quiet of a run that waits for its vendor.
  const quietMs = elapsedMs - (activity?.silentSinceMs ?? traffic?.lastTrafficMs ?? elapsedMs);
  const quiet = Math.min(quietMs, elapsedMs - spokeAtMs) >= quietAfterMs && `quiet ${formatStopwatch(quietMs)}`;
  return [traffic && liveByteWords(traffic), quiet].filter(Boolean).join(" ");
}

function liveByteWords({ sentBytes, receivedBytes, loopbackBytes, lastTrafficMs }: Traffic): string {
  if (lastTrafficMs === null) return "no traffic";
  const outside = sentBytes + receivedBytes > 0 && `↑${formatBytes(sentBytes)} ↓${formatBytes(receivedBytes)}`;
  const local = loopbackBytes > 0 && `local ${formatBytes(loopbackBytes)}`;
  return [outside, local].filter(Boolean).join(" ");
}

export function resourceWords(resources: Resources): string {
  const [cpu, wait] = [resources.cpuMs, resources.cpuWaitMs].map((spanMs) => `${(spanMs / secondMs).toFixed(1)} s`);
  return [`${cpu} on the CPU and ${wait} waiting for it`, networkWords(resources)].filter(Boolean).join("; ");
}

function networkWords({ traffic, activity }: Resources): string {
  const bytes = traffic && trafficWords(traffic, activity ? null : traffic.lastTrafficMs);
  return [bytes, activity && silenceWords(activity)].filter(Boolean).join("; ");
}

/** `its model sent nothing after 0:01`. */
export function silenceWords({ lastDataMs }: Activity): string {
  return `its model sent nothing${lastDataMs === null ? " at all" : ` after ${formatStopwatch(lastDataMs)}`}`;
}

/** A line for each run that was measured. A rival's CPU time bears on a lost run only if the host was the cause. */
export function resourceLines(runs: NamedRun[], lost: { agent: string; failure: Failure }[]): string[] {
  const isHostAtFault = lost.some(({ failure }) => failure.cause === "sandbox" || failure.cause === "engine");
  return runs.flatMap(({ agent, name, resources }) => {
    const wordsOf = isHostAtFault || lost.some((run) => run.agent === agent) ? resourceWords : networkWords;
    const words = resources && wordsOf(resources);
    return words ? `${name}: ${words}.` : [];
  });
}

function trafficWords(
  { sentBytes, receivedBytes, loopbackBytes, lastTrafficMs }: Traffic,
  shownLastMs: number | null,
): string {
  if (lastTrafficMs === null) return "no traffic";
  const last = shownLastMs === null ? "" : `, last at ${formatStopwatch(shownLastMs)}`;
  const local = loopbackBytes > 0 ? `, local ${formatBytes(loopbackBytes)}` : "";
  return `sent ${formatBytes(sentBytes)}, received ${formatBytes(receivedBytes)}${local}${last}`;
}

function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB"];
  const rounded = Number(bytes.toPrecision(bytes < 1000 ? 3 : 2));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), units.length - 1);
  return `${rounded / 1000 ** power} ${units[power]}`;
}
