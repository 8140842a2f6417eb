import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { say, succeeds } from "./run.mjs";

/** Each program's package, by Debian's name. */
export const programsForPitboss = { bwrap: "bubblewrap", flock: "util-linux", tar: "tar" };
export const programsForTests = {
  ...programsForPitboss,
  curl: "curl",
  git: "git",
  ip: "iproute2",
  kill: "procps",
  openssl: "openssl",
  tmux: "tmux",
};
export const programsToBrowse = { chromium: "chromium" };
export const programsToCompile = { python3: "python3", make: "make", "g++": "g++" };

const managers = [
  { name: "apt-get", refresh: ["update", "-qq"], install: ["install", "-y", "-qq"] },
  { name: "dnf", install: ["install", "-y"], renamed: { iproute2: "iproute", procps: "util-linux", "g++": "gcc-c++" } },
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
}

export function missingPrograms(programs) {
  return Object.keys(programs).filter((program) => !isInstalled(program));
}

function isInstalled(program) {
  return (process.env.PATH ?? "").split(":").some((dir) => existsSync(join(dir, program)));
}

async function mayUseSudo(commandLine) {
  if (!process.stdin.isTTY || !isInstalled("sudo")) return false;
  const terminal = createInterface({ input: process.stdin });
  process.stderr.write(`setup: run \`${commandLine}\`? [y/N] `);
  const { value: answer = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
