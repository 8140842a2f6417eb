import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import type { RunnerOptions } from "../agent-runner.js";
import { bounds } from "../bounds.js";
import type { Gateway } from "../gateway/gateway.js";
import { hostsFile, resolvConf } from "../network/name-files.js";
import type { PrivateNetwork } from "../network/private-network.js";
import { contains, type Mount } from "../paths.js";
import type { Program } from "../program.js";
import { hostSystem } from "./host.js";
import { agentHome, inside } from "./inside.js";

/** One mount, folder, link or file in the sandbox's file system. */
export type Entry = { target: string } & (
  | { kind: "bind"; source: string }
  | { kind: "link"; pointsTo: string }
  | { kind: "file"; content: string; mode: string }
  | { kind: "scratch"; bytes: number }
  /** An empty, read-only folder over something that must not be seen. */
  | { kind: "mask" }
  | { kind: "dir" | "proc" | "dev" }
);

const localDir = "/usr/local";

export const scratchBytes: Record<string, number> = {
  [agentHome]: bounds.homeBytes,
  "/tmp": bounds.tmpBytes,
  "/dev/shm": bounds.sharedMemoryBytes,
  [inside.runDir]: 4096,
};

/** The whole file system of a program's sandbox, with each folder listed before its contents. */
export function layoutOf(
  program: Program,
  options: RunnerOptions,
  network: PrivateNetwork | null,
  gateway: Gateway | null,
): Entry[] {
  const missing = program.mounts.find(({ source }) => !existsSync(source));
  if (missing) throw new Error(`${missing.source} cannot be mounted: it is not there, or this user cannot reach it.`);
  const system = hostSystem();
  const systemPaths = [...system.mounts, ...system.links].map(({ target }) => target);
  const ownMounts = program.mounts.map((mount) => avoidingSystemLinks(mount, systemPaths));
  const benchSource = readFileSync(join(options.programsDir, "bench.cjs"), "utf8");
  const entries: Entry[] = [
    ...system.links.map((link): Entry => ({ kind: "link", ...link })),
    ...localEntries(ownMounts),
    ...[...system.mounts, ...ownMounts].map((mount): Entry => ({ kind: "bind", ...mount })),
    ...masksOver([...options.hiddenPaths, ...system.secrets], [...system.mounts, ...ownMounts]),
    { kind: "proc", target: "/proc" },
    { kind: "dev", target: "/dev" },
    ...Object.entries(scratchBytes).map(([target, bytes]): Entry => ({ kind: "scratch", target, bytes })),
    { kind: "dir", target: inside.workDir },
    ...fixedFiles,
    ...nameFiles(network, gateway?.hosts ?? [], options.hiddenHost ?? null),
    ...(gateway ? [file(inside.extraRoots, gateway.roots)] : []),
    file(inside.bench, `#!${inside.node}\n${benchSource}`, "0555"),
    ...programEntries(program),
  ];
  // Of two entries for one place, the later one wins.
  const distinct = new Map(entries.map((entry) => [entry.target, entry]));
  return [...distinct.values()].sort((a, b) => a.target.length - b.target.length);
}

const fixedFiles = [
  file("/etc/passwd", `agent:x:1000:1000::${agentHome}:/bin/bash\n`),
  file("/etc/group", "agent:x:1000:\n"),
  // The host's nsswitch.conf may name services whose sockets a sandbox cannot see.
  file("/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"),
  file(inside.noDebugger, 'process.on("SIGUSR1", () => {});\n'),
];

function nameFiles(network: PrivateNetwork | null, gatewayHosts: string[], hiddenHost: string | null): Entry[] {
  const hosts =
    network || hiddenHost ? [file("/etc/hosts", hostsFile(network?.allowed ?? [], gatewayHosts, hiddenHost))] : [];
  return network ? [...hosts, file("/etc/resolv.conf", resolvConf(network.dnsRelay !== null))] : hosts;
}

function programEntries({ stdin, files, keptDir }: Program): Entry[] {
  return [
    file(inside.stdin, stdin),
    ...files.map(({ path, content }) => file(join(agentHome, path), content, "0600")),
    ...(keptDir === null ? [] : [{ kind: "dir" as const, target: join(agentHome, keptDir) }]),
  ];
}

function file(target: string, content: string, mode = "0444"): Entry {
  return { kind: "file", target, content, mode };
}

/** A symbolic link such as /bin or /usr/bin/python3 cannot be a mount point, so its destination is used. */
function avoidingSystemLinks({ source, target }: Mount, systemPaths: string[]): Mount {
  const inSystem = systemPaths.some((path) => contains(path, target)) && !contains(localDir, target);
  return { source, target: inSystem && source === target ? realpathSync(target) : resolve(target) };
}

/**
 * Hides /usr/local, which holds what an administrator installed by hand. Links to `bench` and `node` are put there for
 * a shell that resets its PATH.
 */
function localEntries(ownMounts: Mount[]): Entry[] {
  if (!lstatSync(localDir, { throwIfNoEntry: false })?.isDirectory()) return [];
  const links = [inside.node, inside.bench]
    .map((path): Entry => ({ kind: "link", target: join(localDir, "bin", basename(path)), pointsTo: path }))
    .filter((link) => !ownMounts.some((mount) => contains(mount.target, link.target)));
  return [{ kind: "mask", target: localDir }, ...links];
}

function masksOver(hiddenPaths: string[], mounts: Mount[]): Entry[] {
  const hidden = hiddenPaths.filter((path) => existsSync(path)).map((path) => realpathSync.native(path));
  return mounts.flatMap((mount) => {
    const source = realpathSync.native(mount.source);
    const exposed = hidden.filter((path) => contains(source, path));
    const outermost = exposed.filter((path) => !exposed.some((other) => other !== path && contains(other, path)));
    return outermost.map((path): Entry => {
      const target = join(mount.target, relative(source, path));
      return statSync(path).isDirectory() ? { kind: "mask", target } : { kind: "bind", source: "/dev/null", target };
    });
  });
}
