import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { execa } from "execa";
import { requireFreeFiles } from "./open-files.js";
import { killedFromOutside, killIfAlive, type SpawnTree, type TreeEnd } from "./process-tree.js";

/** Runs the built-in baseline on the host. It takes only a program's arguments, so it can start nothing else. */
export function unconfinedBaseline(programsDir: string): SpawnTree {
  return async ({ argv: [, , ...args], stdin }, hasBench) => {
    // An abstract socket leaves no file behind.
    const socketName = `pitboss-${randomUUID()}`;
    requireFreeFiles();
    const baseline = execa(process.execPath, [join(programsDir, "baseline.cjs"), ...args], {
      env: hasBench ? { BENCH_SOCKET: `@${socketName}` } : {},
      extendEnv: false,
      detached: true,
      buffer: false,
      reject: false,
    });
    const { pid } = baseline;
    if (pid === undefined) throw new Error((await baseline).shortMessage);
    let killed = false;
    return {
      stdout: baseline.stdout.pause(),
      stderr: baseline.stderr.pause(),
      benchSocket: `\0${socketName}`,
      keptDir: null,
      // A baseline does nothing until it has read its prompt.
      start: () => baseline.stdin.end(stdin),
      kill: () => {
        killed = true;
        if (baseline.exitCode === null) killIfAlive(-pid);
      },
      dead: new Promise<TreeEnd>((resolve) => {
        baseline.once("exit", (exitCode, signal) => {
          resolve({
            exitCode,
            stopped: killed && signal !== null,
            hostFailure: killed ? null : killedFromOutside(signal),
          });
        });
      }),
      inspect: () => [],
      release: () => {},
    };
  };
}
