import type { ByteCounts } from "../../contract/resources.js";
import { own } from "./addresses.js";

/** Reads a namespace's /proc/net/dev. Null if the device is gone, as it is once pasta has ended. */
export function byteCountsOf(devices: string): ByteCounts | null {
  const columnsOf = (device: string): number[] | undefined =>
    new RegExp(`^ *${device}: *(.*)`, "m").exec(devices)?.[1]?.split(/ +/).map(Number);
  const [outside, loopback] = [columnsOf(own.device), columnsOf("lo")];
  if (!outside) return null;
  return { receivedBytes: outside[0] ?? 0, sentBytes: outside[8] ?? 0, loopbackBytes: loopback?.[0] ?? 0 };
}
