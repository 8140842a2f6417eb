import { once } from "node:events";
import { execa, type ResultPromise } from "execa";
import { secondMs } from "../contract/units.js";
import { waitAtMost } from "./time-limit.js";

/** A part of a sandbox, which prints a line when it is ready. */
export type Subprocess = ResultPromise<{ reject: false; buffer: false; stdin: "pipe"; stdout: "pipe"; stderr: "pipe" }>;

const readyWaitMs = 30 * secondMs;
const keptStderrChars = 1000;

/**
 * The process reads `inputs` from descriptors 3 and up, and with `ipc` has Node's channel to the engine after them.
 * It is detached, so that Ctrl-C does not reach a run.
 */
export function spawnPart(executable: string, args: string[], inputs: Uint8Array[] = [], ipc = false): Subprocess {
  const options = { env: {}, extendEnv: false, cwd: "/", detached: true, buffer: false, reject: false } as const;
  return execa(executable, args, { ...options, ipc, stdio: ["pipe", "pipe", "pipe", ...inputs] }) as Subprocess;
}

/** Waits for the line. If the process ends first, `explain` words the error from its stderr and its signal or code. */
export async function readyLine(
  subprocess: Subprocess,
  signal: AbortSignal,
  explain: (stderr: string, ending: string) => string,
): Promise<void> {
  let stderr = "";
  subprocess.stderr.on("data", (chunk: Buffer) => {
    stderr = (stderr + chunk).slice(0, keptStderrChars);
  });
  const failed = subprocess.then(({ exitCode, signal: killedBy, code }) => {
    throw new Error(explain(stderr.trim(), String(killedBy ?? exitCode ?? code)));
  });
  const ready = await waitAtMost(readyWaitMs, Promise.race([once(subprocess.stdout, "data", { signal }), failed]));
  if (!ready) throw new Error(`The sandbox was not ready in ${readyWaitMs / secondMs} s.`);
}

export function isRunning({ exitCode, signalCode }: Subprocess): boolean {
  return exitCode === null && signalCode === null;
}
