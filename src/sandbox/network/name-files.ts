// The files by which a sandbox looks names up, where they differ from the host's.
import { isIP } from "node:net";
import { readOrEmpty } from "../read-or-empty.js";
import { familyOf, isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

/** TCP refuses a broadcast or group address. The usual 0.0.0.0 would lead to the host's loopback. */
const unconnectable = ["255.255.255.255", "ff0e::1"];

/** The host's name servers. pasta forwards to one only, which comes first here. */
export function nameServers(): string[] {
  const lines = [...readOrEmpty("/etc/resolv.conf").matchAll(/^nameserver\s+([^\s%]+)/gm)];
  return lines.map(([, address = ""]) => address).sort((a, b) => familyOf(a) - familyOf(b));
}

/** The address that pasta forwards to the host's name server, or null if the host has none. */
export function resolverAddress(): string | null {
  const [server] = nameServers();
  return server === undefined ? null : own.resolver[familyOf(server)];
}

/** An older pasta forwards no DNS over TCP, so `use-vc` must go, and `edns0` lets a long answer come by UDP. */
export function resolvConf(resolver: string | null): string {
  const kept = readOrEmpty("/etc/resolv.conf").match(/^(search|domain|options)\s.*/gm) ?? [];
  const lines = [`nameserver ${resolver}`, ...kept.map((line) => line.replace(/\suse-vc\b/, "")), "options edns0", ""];
  return resolver === null ? "" : lines.join("\n");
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
