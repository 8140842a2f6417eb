import type { ByteCounts } from "../../contract/resources.js";
import { own } from "./addresses.js";

/**
 * Reads a namespace's /proc/net/dev. Null if the device is gone, as it is once pasta has ended. A gateway's traffic
 * crosses the loopback, but counts as sent and received, and the loopback's own figure then says nothing.
 */
export function byteCountsOf(devices: string, gateway?: Omit<ByteCounts, "loopbackBytes">): ByteCounts | null {
  const columnsOf = (device: string): number[] | undefined =>
    new RegExp(`^ *${device}: *(.*)`, "m").exec(devices)?.[1]?.split(/ +/).map(Number);
  const [outside, loopback] = [columnsOf(own.device), columnsOf("lo")];
  if (!outside) return null;
  return {
    receivedBytes: (outside[0] ?? 0) + (gateway?.receivedBytes ?? 0),
    sentBytes: (outside[8] ?? 0) + (gateway?.sentBytes ?? 0),
    loopbackBytes: gateway ? 0 : (loopback?.[0] ?? 0),
  };
}
