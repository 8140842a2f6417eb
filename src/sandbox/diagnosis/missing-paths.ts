// Which of the files that a contestant names its sandbox cannot see.
import { existsSync, lstatSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, resolve } from "node:path";
import { type Check, failedCheck } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import { failureOf } from "../../contract/failure.js";
import { sandboxPath } from "../bubblewrap/inside.js";
import { findOnPath } from "../find-program.js";
import { atOwnPaths } from "../paths.js";
import type { Sandbox } from "../sandbox.js";
import { settingsLinkedBy } from "./runtime-settings.js";

const scriptName = /^[^\s-][^\s]*\.(py|[cm]?[jt]s|sh|rb|pl|php|jar|lua|r|jl)$/i;
const listMissing = 'for path; do test -e "$path" || printf "%s\\n" "$path"; done';
const mostLinks = 10;

/** A path that the command needs, and why, if the command does not name it itself. */
interface Needed {
  path: string;
  neededBy: string | null;
  /** What to mount, if that is not its folder. */
  mount?: string;
}

/** Null if nothing is missing, or if the sandbox cannot start, which the agent's own check reports. */
export async function missingPathCheck(
  contestant: Contestant,
  variables: Record<string, string>,
  sandbox: Sandbox,
  signal: AbortSignal,
): Promise<Check | null> {
  const needed = [...namedBy(variables), ...neededBy(contestant.command)];
  if (needed.length === 0) return null;
  const argv = ["/bin/sh", "-c", listMissing, "sh", ...needed.map(({ path }) => path)];
  const listing = await sandbox.capture({ argv, mounts: atOwnPaths(contestant.mounts) }, signal).catch(() => null);
  // A link is missing whenever what it points to is, so the last one is the cause.
  const missing = needed.findLast(({ path }) => listing?.stdout.split("\n").includes(path));
  return missing ? checkOf(contestant.key, missing) : null;
}

function checkOf(key: string, { path, neededBy: user, mount }: Needed): Check {
  const subject = user ? `${path}, which ${user} needs,` : path;
  const failed = (detail: string, remedy: string): Check =>
    failedCheck(key, failureOf(detail, "sandbox"), `Under [contestants.${key}], ${remedy}.`);
  if (!isAbsolute(path)) {
    return failed(
      `${path} is not in the sandbox, which starts in an empty folder.`,
      "give its full path in `command`, and its folder in `mounts`",
    );
  }
  if (!existsSync(path)) return failed(`${subject} does not exist.`, "correct `command`");
  return failed(`${subject} is not visible in the sandbox.`, `add "${mount ?? folderOf(path)}" to \`mounts\``);
}

/** The rest of /etc is no agent's business. */
function folderOf(path: string): string {
  return /^\/etc\/[^/]+/.exec(path)?.[0] ?? (dirname(path).replace(/\/bin$/, "") || path);
}

/** A variable counts if the host has a path in its value. Only that is mounted, since a key may lie beside a certificate. */
function namedBy(variables: Record<string, string>): Needed[] {
  return Object.entries(variables)
    .filter(([name, value]) => name !== "HOME" && name !== "PATH" && isAbsolute(value))
    .flatMap(([name, value]) => value.split(":").map((path) => ({ path, neededBy: name, mount: path })))
    .filter(({ path }) => isAbsolute(path) && existsSync(path));
}

/** An argument counts as a path if it is named like a script, or if the host has it. */
function neededBy([program = "", ...args]: string[]): Needed[] {
  const named = args
    .map((arg) => arg.replace(/^-[\w-]+=(?=\/)/, ""))
    .filter((arg) => (scriptName.test(arg) && !arg.includes("://")) || (isAbsolute(arg) && existsSync(arg)));
  const files = named.flatMap((path) => withLinks({ path, neededBy: null }));
  const settings = settingsLinkedBy(isAbsolute(program) ? program : (findOnPath(program, sandboxPath) ?? ""));
  files.unshift(...settings.map((path) => ({ path, neededBy: program })));
  if (!isAbsolute(program)) return files;
  const interpreters = interpretersOf(program).flatMap((path) => withLinks({ path, neededBy: program }));
  return [...files, ...withLinks({ path: program, neededBy: null }), ...interpreters];
}

/** The program on a script's first line, and the Python that a virtual environment was made from. */
function interpretersOf(program: string): string[] {
  const script = /^#! *(\/\S+)/.exec(startOf(program))?.[1];
  const pythonDir = /^home *= *(\/.+)$/m.exec(startOf(join(script ?? program, "../../pyvenv.cfg")))?.[1];
  return [pythonDir, script].flatMap((path) => path ?? []);
}

function withLinks(needed: Needed, linksLeft = mostLinks - 1): Needed[] {
  const { path } = needed;
  if (linksLeft === 0 || !isAbsolute(path) || !existsSync(path) || !lstatSync(path).isSymbolicLink()) return [needed];
  const target = resolve(realpathSync(dirname(path)), readlinkSync(path));
  return [needed, ...withLinks({ path: target, neededBy: needed.neededBy ?? path }, linksLeft - 1)];
}

/** Empty for a file that cannot be read, or that is too large to be a script. */
function startOf(file: string): string {
  try {
    return statSync(file).size < 1_000_000 ? readFileSync(file, "latin1").slice(0, 4096) : "";
  } catch {
    return "";
  }
}
