import { existsSync, lstatSync, readFileSync, readlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { atOwnPaths, type Mount } from "../paths.js";
import { listOrEmpty } from "../read-or-empty.js";
import { inside } from "./inside.js";

interface HostSystem {
  mounts: Mount[];
  links: { target: string; pointsTo: string }[];
  /** Files under those mounts that must stay hidden. */
  secrets: string[];
}

/** These are symbolic links on a host with a merged /usr, and folders on any other. */
const rootDirs = ["/bin", "/sbin", "/lib", "/lib32", "/lib64"];

/** The parts of /etc that a sandbox sees. They are listed singly to keep out the rest, such as /etc/ssl/private. */
const etcEntries = [
  "/etc/alternatives",
  "/etc/ld.so.cache",
  "/etc/hosts",
  "/etc/resolv.conf",
  "/etc/protocols",
  "/etc/services",
  "/etc/mime.types",
  "/etc/ssl/certs",
  "/etc/ssl/cert.pem",
  "/etc/ssl/openssl.cnf",
  "/etc/ca-certificates",
  "/etc/crypto-policies",
  "/etc/pki/ca-trust",
  "/etc/pki/java",
  "/etc/pki/tls/certs",
  "/etc/pki/tls/cert.pem",
  "/usr/local/share/ca-certificates",
  "/var/lib/ca-certificates",
];

/** Where a distribution keeps the settings without which its Java, R, Mono and PHP do not start, or lack modules. */
function runtimeSettings(): string[] {
  return [
    ...listOrEmpty("/etc", /^(java(-\d.*)?|R|mono)$/),
    // PHP's other folders are a web server's, and may hold its passwords.
    ...listOrEmpty("/etc/php").flatMap((dir) => [`${dir}/cli`, `${dir}/mods-available`]),
  ];
}

/** The parts of this host that every sandbox may read. */
export function hostSystem(): HostSystem {
  const linked = rootDirs.filter((dir) => lstatSync(dir, { throwIfNoEntry: false })?.isSymbolicLink());
  const runtimes = runtimeSettings();
  const bound = ["/usr", ...rootDirs, ...etcEntries, ...runtimes].filter(
    (path) => !linked.includes(path) && existsSync(path),
  );
  return {
    mounts: [...atOwnPaths(bound), ...nodeMounts],
    links: linked.map((dir) => ({ target: dir, pointsTo: readlinkSync(dir) })),
    secrets: runtimes.map((dir) => `${dir}/management/jmxremote.password`),
  };
}

const nodeMounts = findNodeMounts();

/** Mounts only the engine's Node binary, unless it loads libraries from beside itself, as conda's does. */
function findNodeMounts(): Mount[] {
  const libDir = join(process.execPath, "../../lib");
  const mappedFiles = readFileSync("/proc/self/maps", "utf8").match(/\/.*/g) ?? [];
  const needsLibDir = mappedFiles.some((file) => dirname(file) === libDir);
  return [
    { source: process.execPath, target: inside.node },
    ...(needsLibDir ? [{ source: libDir, target: inside.libDir }] : []),
  ];
}
