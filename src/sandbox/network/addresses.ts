// Which addresses a private network keeps an agent from.
import { readFileSync } from "node:fs";
import { BlockList, isIPv6 } from "node:net";
import { readOrEmpty } from "../read-or-empty.js";

export type Family = 4 | 6;

/** What a sandbox sees of its own network. Every run has the same addresses, in a namespace of its own. */
export const own = {
  device: "eth0",
  address: { 4: "10.0.2.100", 6: "fd70:6974:626f::100" },
  broadcast: "10.0.2.255",
  router: { 4: "10.0.2.2", 6: "fe80::2" },
  /** Where the gateway that holds the vendor's key listens. An allowed server may have 127.0.0.1's port 443. */
  gateway: "127.0.0.2",
};

/** 168.63.129.16 looks public, and is Azure's channel to a machine's host. */
const privateIpv4 = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 168.63.129.16/32 169.254.0.0/16 172.16.0.0/12
  192.0.0.0/24 192.168.0.0/16 224.0.0.0/3`.split(/\s+/);

/** The local kinds of address, then the forms that wrap an IPv4 address: compatible, local NAT64, Teredo and 6to4. */
const privateIpv6 = "fc00::/7 fe80::/9 ff00::/8 ::/96 64:ff9b:1::/48 2001::/32 2002::/16".split(" ");

const lanPrefixBits = 64;

/** The private ranges, this host's addresses as they are now, and its IPv6 LANs, whose addresses look public. */
export function deniedRanges(): Record<Family, string[]> {
  const ipv4 = [...privateIpv4, ...hostIpv4Ranges()];
  // NAT64 is denied range by range, since an IPv6-only host reaches the public IPv4 internet through it.
  const translated = ipv4.map((range) => range.replace(/(.+)\/(\d+)/, (_, ip, bits) => `64:ff9b::${ip}/${96 + +bits}`));
  return { 4: [...new Set(ipv4)], 6: [...new Set([...privateIpv6, ...ipv6Lans(), ...translated])] };
}

/** `os.networkInterfaces` leaves out a device with no carrier, such as an idle bridge, whose addresses still answer. */
function hostIpv4Ranges(): string[] {
  const routes = readFileSync("/proc/net/fib_trie", "utf8");
  return [...routes.matchAll(/\|-- (\S+)\n(?: +\/.*\n)*? +\/32 host LOCAL/g)].map(([, address]) => `${address}/32`);
}

function ipv6Lans(): string[] {
  return [...readOrEmpty("/proc/net/if_inet6").matchAll(/^(?!0{31}1)(\w{32}) \w+ (\w+)/gm)].map(
    ([, digits = "", bits = ""]) =>
      `${digits.replace(/(.{4})(?=.)/g, "$1:")}/${Math.min(Number.parseInt(bits, 16), lanPrefixBits)}`,
  );
}

export function isDenied(address: string): boolean {
  const family = familyOf(address);
  const denied = new BlockList();
  for (const [network = "", bits] of deniedRanges()[family].map((range) => range.split("/"))) {
    denied.addSubnet(network, Number(bits), `ipv${family}`);
  }
  return denied.check(address, `ipv${family}`);
}

export function familyOf(address: string): Family {
  return isIPv6(address) ? 6 : 4;
}

export function isLoopback(address: string): boolean {
  return address === "::1" || address.startsWith("127.");
}
