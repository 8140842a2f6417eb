import { execa } from "execa";
import { secondMs } from "../../../contract/units.js";
import { requireFilesToSpawn } from "../../../sandbox/open-files.js";
import { Redactor, redactionMark } from "../../../sandbox/redaction/redactor.js";
import { secretsAmong } from "../../../sandbox/redaction/roster-secrets.js";
import type { Environment } from "../../base/environment.js";
import type { Settings } from "../../config/config.js";
import type { Destinations } from "./destinations.js";

const alertTimeoutMs = 60 * secondMs;
const maxOutputBytes = 10_000_000;
const evidenceChars = 1000;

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

/** The operator's own `[publish]` and `[alerts]` commands. */
export function commandDestinations(
  { config, env, secretNames }: Settings,
  homeDir: string,
  exportSite: (dir: string) => Promise<unknown>,
): Omit<Destinations, "authorities"> {
  const { dir, command, timeoutSeconds } = config.publish;
  const { command: alertCommand, heartbeat } = config.alerts;
  const inHome = { cwd: homeDir, env, secretNames, timeoutMs: alertTimeoutMs };
  return {
    publish: dir
      ? async (signal) => {
          await exportSite(dir);
          if (command)
            await run(command, { ...inHome, cwd: dir, input: "", timeoutMs: timeoutSeconds * secondMs, signal });
        }
      : null,
    alert:
      alertCommand &&
      ((alert, signal) => run(alertCommand, { ...inHome, input: `${JSON.stringify(alert)}\n`, signal })),
    heartbeat: heartbeat && ((signal) => run(heartbeat, { ...inHome, input: "", signal })),
  };
}

async function run(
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
  const endGroup = (why: string): void => {
    ended = why;
    child.all.destroy();
    child.stdout.destroy();
    child.stderr.destroy();
    try {
      if (child.pid) process.kill(-child.pid, "SIGKILL");
    } catch {
      // The group has gone by itself.
    }
  };
  const abort = (): void => endGroup("was ended with the engine");
  const timer = setTimeout(endGroup, timeoutMs, `did not finish in ${timeoutMs / secondMs} s`);
  signal.addEventListener("abort", abort);
  const result = await child;
  clearTimeout(timer);
  signal.removeEventListener("abort", abort);
  if (result.exitCode === 0) return;

  const unstarted = spawnFaults[result.code ?? ""] ?? `failed (${result.code ?? result.signal})`;
  const how = ended ?? (result.exitCode ? `exited with ${result.exitCode}` : unstarted);
  const output = withoutSecrets(result.all ?? "", env, secretNames);
  throw new Error(`${program} ${how}${output ? `: ${output}` : ""}`);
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
