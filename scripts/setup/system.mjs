import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { say, succeeds } from "./run.mjs";

/** Each program's package, by Debian's name. */
export const programsForPitboss = { bwrap: "bubblewrap", flock: "util-linux", setpriv: "util-linux", tar: "tar" };
export const programsForNetwork = { pasta: "passt", ip: "iproute2" };
export const programsForTests = {
  ...programsForPitboss,
  ...programsForNetwork,
  curl: "curl",
  git: "git",
  kill: "procps",
  openssl: "openssl",
  tmux: "tmux",
  wget: "wget",
};
/** Without fonts for Hindi and Tamil, their pages would be laid out as boxes. Only Debian's place for them is known. */
export const programsToBrowse = {
  chromium: "chromium",
  ...(existsSync("/etc/debian_version") && {
    "/usr/share/fonts/truetype/noto/NotoSansTamil-Regular.ttf": "fonts-noto-core",
  }),
};
export const programsForMachines = {
  mmdebstrap: "mmdebstrap",
  "qemu-system-x86_64": "qemu-system-x86",
  mke2fs: "e2fsprogs",
  ssh: "openssh-client",
};
export const programsToCompile = { python3: "python3", make: "make", "g++": "g++" };

const managers = [
  { name: "apt-get", refresh: ["update", "-qq"], install: ["install", "-y", "-qq"] },
  {
    name: "dnf",
    install: ["install", "-y"],
    renamed: { iproute2: "iproute-tc", procps: "util-linux", "g++": "gcc-c++" },
  },
  { name: "zypper", install: ["--non-interactive", "install"], renamed: { "g++": "gcc-c++" } },
  {
    name: "pacman",
    install: ["-S", "--needed", "--noconfirm"],
    renamed: { procps: "util-linux", python3: "python", "g++": "gcc" },
  },
  { name: "apk", install: ["add"] },
];

/** A program that stays missing stops nothing here: Pitboss and its tests say what they cannot do without it. */
export async function ensurePrograms(programs) {
  const missing = [...new Set(missingPrograms(programs).map((program) => programs[program]))];
  if (missing.length === 0) return;
  const manager = managers.find(({ name }) => isInstalled(name));
  if (!manager) return say(`please install ${missing.join(", ")} with your system's package manager`);

  const install = [manager.name, ...manager.install, ...missing.map((name) => manager.renamed?.[name] ?? name)];
  const asRoot = process.getuid() === 0 ? [] : ["sudo"];
  const commandLine = [...asRoot, ...install].join(" ");
  if (asRoot.length > 0 && !(await mayUseSudo(commandLine))) return say(`please run: ${commandLine}`);

  say(`installing ${missing.join(", ")}`);
  if (manager.refresh) succeeds([...asRoot, manager.name, ...manager.refresh]);
  if (!succeeds([...asRoot, ...install])) say(`this failed: ${commandLine}`);
  else if (missing.includes("bubblewrap")) warnOfOldBubblewrap();
}

/** Ubuntu 22.04 and Debian 11 ship one that is too old. */
function warnOfOldBubblewrap() {
  const version = /\b0\.[0-7]\.\d+/.exec(spawnSync("bwrap", ["--version"], { encoding: "utf8" }).stdout ?? "")?.[0];
  if (version)
    say(`this system's bubblewrap is ${version}, and agents need 0.8 or later. Baselines can still rehearse`);
}

export function missingPrograms(programs) {
  return Object.keys(programs).filter((program) => !isInstalled(program));
}

function isInstalled(program) {
  return (process.env.PATH ?? "").split(":").some((dir) => existsSync(resolve(dir, program)));
}

async function mayUseSudo(commandLine) {
  if (!process.stdin.isTTY || !isInstalled("sudo")) return false;
  const terminal = createInterface({ input: process.stdin });
  process.stderr.write(`setup: run \`${commandLine}\`? [y/N] `);
  const { value: answer = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
