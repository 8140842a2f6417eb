import { type ResourceSample, type Resources, type Traffic, totalBytesOf } from "../../contract/resources.js";

/** A run's resources after one more sample, which was taken `elapsedMs` after its start. */
export function withSample(before: Resources | null, sample: ResourceSample, elapsedMs: number): Resources {
  const { cpu } = sample;
  return {
    cpuMs: Math.round((before?.cpuMs ?? 0) + cpu.cpuMs),
    cpuWaitMs: Math.round((before?.cpuWaitMs ?? 0) + cpu.cpuWaitMs),
    traffic: trafficOf(before?.traffic ?? null, sample, elapsedMs),
  };
}

/** The same object as before, if nothing has moved. */
function trafficOf(
  before: Traffic | null,
  { bytes, isOnlyKeepAlives }: ResourceSample,
  elapsedMs: number,
): Traffic | null {
  if (!bytes) return null;
  if (totalBytesOf(bytes) <= (before ? totalBytesOf(before) : 0)) return before ?? { ...bytes, lastTrafficMs: null };
  // A run's first packets always count, so that a handshake alone is not "no traffic".
  return { ...bytes, lastTrafficMs: (isOnlyKeepAlives ? before?.lastTrafficMs : null) ?? Math.round(elapsedMs) };
}
