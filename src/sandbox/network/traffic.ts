import { type ByteCounts, totalBytesOf } from "../../contract/resources.js";
import { own } from "./addresses.js";

export interface TrafficCounts extends ByteCounts {
  packets: number;
}

/** A packet's headers take up to 86 bytes, and an encrypted ping 39 more, which its bare acknowledgement halves. */
const keepAliveBytesPerPacket = 110;

export function isOnlyKeepAlives(before: TrafficCounts, after: TrafficCounts): boolean {
  return totalBytesOf(after) - totalBytesOf(before) <= (after.packets - before.packets) * keepAliveBytesPerPacket;
}

/**
 * Reads a namespace's /proc/net/dev. Null if the device is gone, as it is once pasta has ended. A gateway's traffic
 * crosses the loopback, but counts as sent and received, and the loopback's own figure then says nothing.
 */
export function byteCountsOf(devices: string, gateway?: Omit<ByteCounts, "loopbackBytes">): TrafficCounts | null {
  const columnsOf = (device: string): number[] | undefined =>
    new RegExp(`^ *${device}: *(.*)`, "m").exec(devices)?.[1]?.split(/ +/).map(Number);
  const [outside, loopback] = [columnsOf(own.device), columnsOf("lo")];
  if (!outside) return null;
  return {
    receivedBytes: (outside[0] ?? 0) + (gateway?.receivedBytes ?? 0),
    sentBytes: (outside[8] ?? 0) + (gateway?.sentBytes ?? 0),
    loopbackBytes: gateway ? 0 : (loopback?.[0] ?? 0),
    packets: (outside[1] ?? 0) + (outside[9] ?? 0) + (gateway ? 0 : (loopback?.[1] ?? 0)),
  };
}
