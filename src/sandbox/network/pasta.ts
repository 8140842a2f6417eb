// pasta carries a network namespace's packets over ordinary sockets of the host.
import { readOrEmpty } from "../read-or-empty.js";
import { type Subprocess, spawnPart } from "../ready-line.js";
import { isLoopback, own } from "./addresses.js";
import type { AllowedServer } from "./allowed.js";

/**
 * Runs pasta until stdin closes, which it does however the engine ends. pasta itself would outlive its namespace.
 * Its pid file, which it writes when it is ready, is a pipe here, because a socket cannot be opened by name.
 */
const keeper = `
for path in /proc/self/fd/*; do fd=\${path##*/}; ((fd > 2)) && exec {fd}>&-; done
"$@" > >(read -r && echo) & pasta=$!
{ read -r; kill -KILL $pasta; } <&0 >&- 2>&- & watcher=$!
wait $pasta 2>&-; status=$?
kill $watcher 2>&-; wait
exit $status`;

/** It prints a line once the namespace of that process is connected. */
export function spawnPasta(
  executable: string,
  pid: number,
  allowed: AllowedServer[],
  resolver: string | null,
): Subprocess {
  const args = [...pastaOptions(allowed, resolver), String(pid)];
  return spawnPart("/bin/bash", ["--norc", "-pc", keeper, "keeper", executable, ...args]);
}

/** pasta's last words, without its complaints about a host that has no system logger. */
export function pastaComplaint(stderr: string): string {
  const lines = stderr.split("\n").filter((line) => line.trim() && !/ to syslog$/.test(line));
  return [...new Set(lines)].slice(-3).join(" ");
}

function pastaOptions(allowed: AllowedServer[], resolver: string | null): string[] {
  const loopbackPorts = new Set(allowed.filter(({ address }) => isLoopback(address)).map(({ port }) => port));
  return [
    ...["--quiet", "--foreground", "--stderr", "--pid", "/dev/stdout", "--config-net", "--ns-ifname", own.device],
    // A newer pasta would end with its namespace, which looks like a failure.
    "--no-netns-quit",
    // It would copy the host's hardware address, which a tunnel lacks.
    ...["--mac-addr", "02:00:00:00:00:02", "--address", own.address[4], "--netmask", "24", "--gateway", own.router[4]],
    ...(hasIpv6Route() ? ["--address", own.address[6], "--gateway", own.router[6]] : []),
    // Each of these defaults opens the host's loopback, or the sandbox's.
    ...["--no-map-gw", "--tcp-ports", "none", "--udp-ports", "none", "--udp-ns", "none"],
    ...["--tcp-ns", [...loopbackPorts].join(",") || "none"],
    ...(resolver === null ? [] : ["--dns-forward", resolver]),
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
