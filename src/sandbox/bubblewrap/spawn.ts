import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execa, type ResultPromise } from "execa";
import { secondMs } from "../../contract/units.js";
import type { RunnerOptions } from "../agent-runner.js";
import { findOnPath } from "../find-program.js";
import { requireFreeFiles } from "../open-files.js";
import { killedFromOutside, killIfAlive, type ProcessTree, type SpawnTree, type TreeEnd } from "../process-tree.js";
import { agentHome, type Program } from "../program.js";
import { turnToSpawn } from "../spawn-turn.js";
import { waitAtMost } from "../time-limit.js";
import { inside } from "./inside.js";
import { type Invocation, invocationOf } from "./invocation.js";
import { layoutOf, scratchBytes } from "./layout.js";
import { SandboxFiles } from "./sandbox-files.js";
import { breachesOf } from "./usage.js";

const notInstalled = "bubblewrap (bwrap) is not on the PATH.";

const gateWaitMs = 30 * secondMs;
const killedExitCode = 128 + 9;

type Bubblewrap = ResultPromise<{ reject: false; buffer: false; stdin: "pipe"; stdout: "pipe"; stderr: "pipe" }>;

export function inBubblewrap(options: RunnerOptions): SpawnTree {
  return async (program, hasBench, signal) => {
    await turnToSpawn();
    signal.throwIfAborted();
    const executable = findOnPath("bwrap", options.env.PATH);
    if (executable === null) throw new Error(notInstalled);
    requireFreeFiles();
    const bubblewrap = spawn(executable, invocationOf(program, layoutOf(program, options), hasBench));
    try {
      await reachGate(bubblewrap, signal);
      // Other runs have opened their files meanwhile.
      requireFreeFiles();
      return treeAtGate(bubblewrap, program);
    } catch (error) {
      abandon(bubblewrap);
      throw error;
    }
  };
}

/**
 * There is no `--json-status-fd`: if the engine dies before that is written, bubblewrap dies of the broken pipe and
 * leaves its child waiting for ever. It is not needed, since any failure before the gate is bubblewrap's.
 */
function spawn(executable: string, { args, inputs }: Invocation): Bubblewrap {
  return execa(executable, args, {
    stdio: ["pipe", "pipe", "pipe", ...inputs],
    env: {},
    extendEnv: false,
    cwd: "/",
    // Ctrl-C in the engine's terminal must not reach a run.
    detached: true,
    buffer: false,
    reject: false,
  }) as Bubblewrap;
}

async function reachGate(bubblewrap: Bubblewrap, signal: AbortSignal): Promise<void> {
  let reason = "";
  bubblewrap.stderr.on("data", (chunk: Buffer) => {
    reason = (reason + chunk).slice(0, 1000);
  });
  const failed = bubblewrap.then(({ exitCode, signal: killedBy, code }) => {
    throw new Error(reason.trim() || `bwrap ended (${killedBy ?? exitCode ?? code}) before the sandbox was ready.`);
  });
  const ready = await waitAtMost(gateWaitMs, Promise.race([once(bubblewrap.stdout, "data", { signal }), failed]));
  if (!ready) throw new Error(`The sandbox was not ready in ${gateWaitMs / secondMs} s.`);
}

/** Kills bubblewrap's process group. A child that has already left the group exits when the gate's stdin closes. */
function abandon(bubblewrap: Bubblewrap): void {
  for (const pipe of bubblewrap.stdio) pipe?.destroy();
  if (bubblewrap.pid !== undefined && isRunning(bubblewrap)) killIfAlive(-bubblewrap.pid);
}

function treeAtGate(bubblewrap: Bubblewrap, program: Program): ProcessTree {
  const gatePid = childOf(bubblewrap.pid);
  // Short of memory, the kernel then kills an agent before the engine. The agent cannot undo it: its /proc is read-only.
  for (const pid of [gatePid, childOf(gatePid)]) writeFileSync(`/proc/${pid}/oom_score_adj`, "1000");
  const sandboxFiles = new SandboxFiles(gatePid);
  try {
    const procDir = sandboxFiles.openDir("/proc");
    const scratchDirs = Object.keys(scratchBytes).map((dir) => sandboxFiles.openDir(dir));
    let killed = false;
    return {
      benchSocket: join(sandboxFiles.openDir(inside.runDir), basename(inside.benchSocket)),
      keptDir: program.keptDir === null ? null : sandboxFiles.openDir(join(agentHome, program.keptDir)),
      stdout: program.privateOutput ? bubblewrap.stdout : sandboxFiles.readPipe(inside.stdout),
      stderr: program.privateOutput ? bubblewrap.stderr : sandboxFiles.readPipe(inside.stderr),
      start: (input) => {
        if (killed) return;
        bubblewrap.stdin.write("\n");
        if (input) input.pipe(bubblewrap.stdin);
        else bubblewrap.stdin.end();
      },
      kill: () => {
        killed = true;
        if (!isRunning(bubblewrap)) return;
        killIfAlive(gatePid);
        // If someone has suspended bubblewrap, it would never report the gate's death.
        bubblewrap.kill("SIGCONT");
      },
      dead: new Promise<TreeEnd>((resolve) => {
        bubblewrap.once("exit", (exitCode, killedBy) => {
          const stopped = killed && exitCode === killedExitCode;
          resolve({ exitCode: stopped ? null : exitCode, stopped, hostFailure: killedFromOutside(killedBy) });
        });
      }),
      inspect: () => breachesOf(procDir, scratchDirs),
      release: () => {
        abandon(bubblewrap);
        sandboxFiles.release();
      },
    };
  } catch (error) {
    sandboxFiles.release();
    throw error;
  }
}

function childOf(pid: number | undefined): number {
  return Number.parseInt(readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8"), 10);
}

function isRunning(bubblewrap: Bubblewrap): boolean {
  return bubblewrap.exitCode === null && bubblewrap.signalCode === null;
}
