import type { ByteCounts, ResourceSample, Resources, Traffic } from "../../contract/resources.js";

/** A run's resources after one more sample, which was taken `elapsedMs` after its start. */
export function withSample(before: Resources | null, { cpu, bytes }: ResourceSample, elapsedMs: number): Resources {
  return {
    cpuMs: Math.round((before?.cpuMs ?? 0) + cpu.cpuMs),
    cpuWaitMs: Math.round((before?.cpuWaitMs ?? 0) + cpu.cpuWaitMs),
    traffic: bytes && trafficOf(before?.traffic ?? null, bytes, elapsedMs),
  };
}

/** The same object as before, if nothing has moved. */
function trafficOf(before: Traffic | null, bytes: ByteCounts, elapsedMs: number): Traffic {
  if (totalOf(bytes) > (before ? totalOf(before) : 0)) return { ...bytes, lastTrafficMs: Math.round(elapsedMs) };
  return before ?? { ...bytes, lastTrafficMs: null };
}

function totalOf({ sentBytes, receivedBytes, loopbackBytes }: ByteCounts): number {
  return sentBytes + receivedBytes + loopbackBytes;
}
