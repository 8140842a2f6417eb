// A run's use of the CPU and the network, for the operator.
import type { Resources, Traffic } from "../contract/resources.js";
import { secondMs } from "../contract/units.js";
import { formatStopwatch } from "./format.js";

interface NamedRun {
  name: string;
  resources?: Resources | null;
}

/** A shorter pause is only the gap between two requests. */
const quietAfterMs = 5 * secondMs;

/** For a pane, while the run lasts: `↑12 kB ↓1.4 MB`, then `quiet 0:42` once nothing moves. */
export function liveTrafficWords(traffic: Traffic, elapsedMs: number): string {
  const { sentBytes, receivedBytes, loopbackBytes, lastTrafficMs } = traffic;
  if (lastTrafficMs === null) return "no traffic";
  const outside = sentBytes + receivedBytes > 0 && `↑${formatBytes(sentBytes)} ↓${formatBytes(receivedBytes)}`;
  const local = loopbackBytes > 0 && `local ${formatBytes(loopbackBytes)}`;
  const quietMs = elapsedMs - lastTrafficMs;
  return [outside, local, quietMs >= quietAfterMs && `quiet ${formatStopwatch(quietMs)}`].filter(Boolean).join(" ");
}

export function resourceWords({ cpuMs, cpuWaitMs, traffic }: Resources): string {
  const [cpu, wait] = [cpuMs, cpuWaitMs].map((spanMs) => `${(spanMs / secondMs).toFixed(1)} s`);
  return `${cpu} on the CPU and ${wait} waiting for it${traffic ? `; ${trafficWords(traffic)}` : ""}`;
}

/** A line for each run that was measured. */
export function resourceLines(runs: NamedRun[]): string[] {
  return runs.flatMap(({ name, resources }) => (resources ? [`${name}: ${resourceWords(resources)}.`] : []));
}

function trafficWords({ sentBytes, receivedBytes, loopbackBytes, lastTrafficMs }: Traffic): string {
  if (lastTrafficMs === null) return "no traffic";
  const local = loopbackBytes > 0 ? `, local ${formatBytes(loopbackBytes)}` : "";
  return `sent ${formatBytes(sentBytes)}, received ${formatBytes(receivedBytes)}${local}, last at ${formatStopwatch(lastTrafficMs)}`;
}

function formatBytes(bytes: number): string {
  const units = ["B", "kB", "MB", "GB"];
  const rounded = Number(bytes.toPrecision(bytes < 1000 ? 3 : 2));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), units.length - 1);
  return `${rounded / 1000 ** power} ${units[power]}`;
}
