// pasta carries a network namespace's packets over ordinary sockets of the host.
import { readOrEmpty } from "../read-or-empty.js";
import { type Subprocess, spawnPart } from "../ready-line.js";
import { isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

/**
 * Runs pasta until stdin closes, which it does however the engine ends. pasta itself would outlive its namespace.
 * If no line came first, the engine has died, and the sandbox's process group goes too: the child of a bubblewrap that
 * dies while it starts would wait for it for ever.
 *
 * Debian 12's AppArmor profile lets pasta open no other process's namespaces, and a newer pasta closes all that it
 * inherits but 0, 1 and 2. So its namespaces are 0 and 1. It writes its pid file when it is ready, and that is 2.
 * Looking that path up beforehand keeps AppArmor from taking the opening for the making of a file, and logging a denial.
 */
const keeper = `
for path in /proc/self/fd/*; do fd=\${path##*/}; ((fd > 2)) && exec {fd}>&-; done
namespaces=/proc/$1/ns group=$2; shift 2
report() { while read -r line; do if [[ $line =~ ^[0-9]+$ ]]; then echo; else printf '%s\\n' "$line" >&2; fi; done; }
{ [[ -e /proc/self/fd/2 ]] && exec "$@"; } 2> >(report) <"$namespaces/user" 1<"$namespaces/net" & pasta=$!
{ read -r || kill -KILL -- -$group; kill -KILL $pasta; } <&0 >&- 2>&- & watcher=$!
wait $pasta 2>&-; status=$?
kill $watcher 2>&-; wait
exit $status`;

/** The process that holds a sandbox's namespaces, and the process group that it is in. */
export interface NamespaceHolder {
  pid: number;
  groupId: number;
}

/** It prints a line once the holder's namespace is connected. */
export function spawnPasta(
  executable: string,
  { pid, groupId }: NamespaceHolder,
  allowed: AllowedServer[],
  dnsPort: number | null,
): Subprocess {
  return spawnPart("/bin/bash", [
    "--norc",
    "-pc",
    keeper,
    "keeper",
    String(pid),
    String(groupId),
    executable,
    ...pastaOptions(allowed, dnsPort),
  ]);
}

/** pasta's last words, without its complaints about a host that has no system logger. */
export function pastaComplaint(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() && !/ to syslog$/.test(line));
  return [...new Set(lines)].slice(-3).join(" ");
}

function pastaOptions(allowed: AllowedServer[], dnsPort: number | null): string[] {
  const loopbackPorts = new Set(allowed.filter(({ address }) => isLoopback(address)).map(({ port }) => port));
  return [
    ...["--quiet", "--foreground", "--stderr", "--pid", "/proc/self/fd/2", "--config-net", "--ns-ifname", own.device],
    ...["--userns", "/proc/self/fd/0", "--netns", "/proc/self/fd/1"],
    // A newer pasta would end with its namespace, which looks like a failure.
    "--no-netns-quit",
    // It would copy the host's hardware address, which a tunnel lacks.
    ...["--mac-addr", "02:00:00:00:00:02", "--address", own.address[4], "--netmask", "24", "--gateway", own.router[4]],
    ...(hasIpv6Route() ? ["--address", own.address[6], "--gateway", own.router[6]] : []),
    // Each of these defaults opens the host's loopback, or the sandbox's.
    ...["--no-map-gw", "--tcp-ports", "none", "--udp-ports", "none"],
    ...["--tcp-ns", [...loopbackPorts].join(",") || "none"],
    // The engine relays DNS, so pasta need not read the host's resolv.conf, which AppArmor may deny it.
    ...["--dns", "none", "--search", "none", "--udp-ns", dnsPort === null ? "none" : `53:${dnsPort}`],
    // With no route to copy it would not start, although a server on loopback needs none.
    ...(hasIpv4Route() || hasIpv6Route() ? [] : ["--interface", "lo", "--ipv4-only"]),
    // As root it would become `nobody`, who may not enter root's namespace.
    ...(process.geteuid?.() === 0 ? ["--runas", "0:0"] : []),
  ];
}

function hasIpv4Route(): boolean {
  return /^\S+\t00000000\t/m.test(readOrEmpty("/proc/net/route"));
}

function hasIpv6Route(): boolean {
  return /^0{32} 00 .* (?!lo$)\S+$/m.test(readOrEmpty("/proc/net/ipv6_route"));
}
