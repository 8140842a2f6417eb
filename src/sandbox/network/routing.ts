// The rules that are a private network's wall. An agent has no capability with which to change them.
import { deniedRanges, type Family, familyOf, isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

const deadEndTable = 100;
const tcp = 6;

/** Commands for `ip -batch`. */
export function routingCommands(family: Family, allowed: AllowedServer[]): string {
  // The protocol is given by number, since its name needs /etc/protocols.
  const exceptions = allowed
    .filter(({ address }) => !isLoopback(address) && familyOf(address) === family)
    .map(
      ({ address, port }) =>
        `rule add pref 10 to ${address}/${family === 4 ? 32 : 128} ipproto ${tcp} dport ${port} lookup main`,
    );
  const ranges = deniedRanges()[family];
  // IPv4 sends a packet that `prohibit` refuses all the same, if its socket names a device. So that one gets a route,
  // which leads back into the sandbox.
  const deadEnds = [
    `route add local default dev ${own.device} table ${deadEndTable}`,
    ...ranges.map((range) => `rule add pref 20 to ${range} oif ${own.device} lookup ${deadEndTable}`),
  ];
  const refusals = ranges.map((range) => `rule add pref 30 to ${range} prohibit`);
  return [...new Set([...exceptions, ...(family === 4 ? deadEnds : []), ...refusals])].join("\n");
}

/**
 * Commands for `tc -batch`. A datagram to a group passes every routing rule, and pasta would repeat it on the LAN, so
 * it goes to a queue that holds nothing. So does the kernel's own chatter, which would count as the run's traffic.
 */
export const queueingCommands = [
  `qdisc add dev ${own.device} root handle 1: htb`,
  `class add dev ${own.device} parent 1: classid 1:1 htb rate 1mbit quantum 1500`,
  `qdisc add dev ${own.device} parent 1:1 pfifo limit 0`,
  ...[
    "ip pref 1 u32 match ip dst 224.0.0.0/3 flowid 1:1",
    `ip pref 1 u32 match ip dst ${own.broadcast}/32 flowid 1:1`,
    // The search for the router's hardware address goes straight out.
    "ipv6 pref 2 u32 match ip6 dst ff02::1:ff00:0/104 match ip6 protocol 58 0xff flowid 1:0",
    "ipv6 pref 3 u32 match ip6 dst ff00::/8 flowid 1:1",
  ].map((filter) => `filter add dev ${own.device} parent 1: protocol ${filter}`),
].join("\n");
