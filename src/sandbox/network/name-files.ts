// The files by which a sandbox looks names up, where they differ from the host's.
import { isIP } from "node:net";
import { readOrEmpty } from "../read-or-empty.js";
import { isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

/** TCP refuses a broadcast or group address. The usual 0.0.0.0 would lead to the host's loopback. */
const unconnectable = ["255.255.255.255", "ff0e::1"];

/** The host's name servers. A program asks only the first three. */
export function nameServers(): string[] {
  const lines = [...readOrEmpty("/etc/resolv.conf").matchAll(/^nameserver\s+([^\s;#]+)/gm)];
  return lines.flatMap(([, address = ""]) => (isIP(address) ? address : [])).slice(0, 3);
}

/** The relay carries no DNS over TCP, so `use-vc` must go, and `edns0` lets a long answer come by UDP. */
export function resolvConf(hasRelay: boolean): string {
  const kept = readOrEmpty("/etc/resolv.conf").match(/^(search|domain|options)\s.*/gm) ?? [];
  const lines = ["nameserver 127.0.0.1", ...kept.map((line) => line.replace(/\suse-vc\b/, "")), "options edns0", ""];
  return hasRelay ? lines.join("\n") : "";
}

/** The host's own file, after the addresses that `allow` opened. The gateway's names lead only there, and the hidden one nowhere. */
export function hostsFile(allowed: AllowedServer[], gatewayHosts: string[], hiddenHost: string | null): string {
  const pinned = allowed
    .filter(({ host }) => !isIP(host))
    .map(({ host, address }) => `${isLoopback(address) && address !== "::1" ? "127.0.0.1" : address} ${host}`);
  const hidden = hiddenHost === null ? [] : unconnectable.map((address) => `${address} ${hiddenHost}`);
  const served = gatewayHosts.map((host) => `${own.gateway} ${host}`);
  const taken = [hiddenHost, ...gatewayHosts];
  const others = [...pinned, ...readOrEmpty("/etc/hosts").split("\n")].map((line) =>
    line.split(/\s+/).filter((word) => !taken.includes(word.toLowerCase())),
  );
  return [...hidden, ...served, ...others.map((words) => words.join(" ")), ""].join("\n");
}
