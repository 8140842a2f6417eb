import { execa } from "execa";
import { secondMs } from "../../../contract/units.js";
import { requireFilesToSpawn } from "../../../sandbox/open-files.js";
import { Redactor, redactionMark } from "../../../sandbox/redaction/redactor.js";
import { secretsAmong } from "../../../sandbox/redaction/roster-secrets.js";
import type { Environment } from "../../base/environment.js";

const maxOutputBytes = 10_000_000;
const evidenceChars = 1000;
/** The time between SIGTERM and SIGKILL, in which git removes its locks. */
const graceMs = 5 * secondMs;

const spawnFaults: Record<string, string> = {
  ENOENT: "was not found, or its first line names no program (as in a script saved on Windows)",
  EACCES: "is not executable (`chmod +x` it)",
};

interface CommandRun {
  cwd: string;
  env: Environment;
  secretNames: string[];
  input: string;
  timeoutMs: number;
  signal: AbortSignal;
}

export class CommandFailed extends Error {
  constructor(
    message: string,
    readonly exitCode: number | undefined,
  ) {
    super(message);
  }
}

/** Runs a command outside any sandbox. A failure quotes the end of its output, without secrets. */
export async function runCommand(
  [program = "", ...args]: string[],
  { cwd, env, secretNames, input, timeoutMs, signal }: CommandRun,
): Promise<void> {
  signal.throwIfAborted();
  requireFilesToSpawn();
  // Its own process group, so that a `git push` under a script ends with the script.
  const child = execa(program, args, {
    cwd,
    env,
    extendEnv: false,
    input,
    detached: true,
    all: true,
    maxBuffer: maxOutputBytes,
    reject: false,
  });
  let ended: string | null = null;
  let graceTimer: NodeJS.Timeout | undefined;
  const signalGroup = (name: NodeJS.Signals): void => {
    try {
      if (child.pid) process.kill(-child.pid, name);
    } catch {
      // The group has gone by itself.
    }
  };
  const endGroup = (why: string): void => {
    // A command that has exited keeps its own result, though a child of it may still hold its output open.
    if (child.exitCode === null) ended ??= why;
    signalGroup("SIGTERM");
    graceTimer ??= setTimeout(() => {
      for (const stream of [child.all, child.stdout, child.stderr]) stream.destroy();
      signalGroup("SIGKILL");
    }, graceMs);
  };
  const abort = (): void => endGroup("was ended with the engine");
  const timer = setTimeout(endGroup, timeoutMs, `did not finish in ${timeoutMs / secondMs} s`);
  signal.addEventListener("abort", abort);
  const result = await child;
  clearTimeout(timer);
  clearTimeout(graceTimer);
  signal.removeEventListener("abort", abort);
  if (graceTimer) signalGroup("SIGKILL");
  if (result.exitCode === 0 && !ended) return;

  const unstarted = spawnFaults[result.code ?? ""] ?? `failed (${result.code ?? result.signal})`;
  const how = ended ?? (result.exitCode ? `exited with ${result.exitCode}` : unstarted);
  const output = withoutSecrets(result.all ?? "", env, secretNames);
  throw new CommandFailed(`${program} ${how}${output ? `: ${output}` : ""}`, result.exitCode);
}

/** The command gets the whole environment, so all of `secrets.env` is removed, and any other value but a plain setting or a path. */
function withoutSecrets(output: string, env: Environment, secretNames: string[]): string {
  const variables = Object.entries(env).flatMap(([name, value]) =>
    value && !value.startsWith("/") ? [[name, value]] : [],
  );
  const declared = secretNames.flatMap((name) => env[name]?.trim() ?? []);
  const redactor = new Redactor([...declared, ...secretsAmong(Object.fromEntries(variables))]);
  return redactor.redactEnd(output, evidenceChars).replace(/(?<=:\/\/)[^\s/@]+@/g, `${redactionMark}@`);
}
