// The files by which a sandbox looks names up, where they differ from the host's.
import { isIP } from "node:net";
import { readOrEmpty } from "../read-or-empty.js";
import { familyOf, isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

/** The address that pasta forwards to the host's first name server, or null if the host has none. */
export function resolverAddress(): string | null {
  const servers = [...readOrEmpty("/etc/resolv.conf").matchAll(/^nameserver\s+([^\s%]+)/gm)];
  const families = servers.map(([, address = ""]) => familyOf(address));
  return families.length === 0 ? null : own.resolver[families.includes(4) ? 4 : 6];
}

/** `edns0` lets a long answer come by UDP, since an older pasta forwards no DNS over TCP. */
export function resolvConf(resolver: string | null): string {
  const kept = readOrEmpty("/etc/resolv.conf").match(/^(search|domain|options)\s.*/gm) ?? [];
  return resolver === null ? "" : [`nameserver ${resolver}`, ...kept, "options edns0", ""].join("\n");
}

/** The host's own file, after the addresses that `allow` opened, and with the hidden name leading nowhere. */
export function hostsFile(allowed: AllowedServer[], hiddenHost: string | null): string {
  const pinned = allowed
    .filter(({ host }) => !isIP(host))
    .map(({ host, address }) => `${isLoopback(address) && address !== "::1" ? "127.0.0.1" : address} ${host}`);
  const hidden = hiddenHost === null ? [] : [`0.0.0.0 ${hiddenHost}`, `:: ${hiddenHost}`];
  const hosts = readOrEmpty("/etc/hosts")
    .split("\n")
    .map((line) => line.split(/\s+/).filter((word) => word.toLowerCase() !== hiddenHost));
  return [...hidden, ...pinned, ...hosts.map((words) => words.join(" ")), ""].join("\n");
}
