import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { secondMs } from "../../contract/units.js";
import type { RunnerOptions } from "../agent-runner.js";
import { cgroupsDir, enterCgroup, type RunCgroup } from "../cgroups/run-cgroup.js";
import { CpuMeter } from "../cpu/cpu-meter.js";
import { RunPriority } from "../cpu/priority.js";
import { findOnPath } from "../find-program.js";
import { Gateway } from "../gateway/gateway.js";
import { listenerFrom } from "../network/listener.js";
import { PrivateNetwork } from "../network/private-network.js";
import { byteCountsOf } from "../network/traffic.js";
import { requireFreeFiles } from "../open-files.js";
import { killedFromOutside, killIfAlive, type ProcessTree, type SpawnTree, type TreeEnd } from "../process-tree.js";
import type { Program } from "../program.js";
import { isRunning, readyLine, type Subprocess, spawnPart } from "../ready-line.js";
import { ResourceMeter } from "../run/resource-meter.js";
import { turnToSpawn } from "../spawn-turn.js";
import { waitAtMost } from "../time-limit.js";
import { agentHome, inside } from "./inside.js";
import { invocationOf } from "./invocation.js";
import { layoutOf, scratchBytes } from "./layout.js";
import { SandboxFiles } from "./sandbox-files.js";
import { breachesOf } from "./usage.js";

const notInstalled = "bubblewrap (bwrap) is not on the PATH.";

const noListener = "The gateway could not listen in the private network.";
const killedExitCode = 128 + 9;

/** A sandbox whose program waits at the gate. */
interface Gated {
  bubblewrap: Subprocess;
  gatePid: number;
  network: PrivateNetwork | null;
  gateway: Gateway | null;
  pastaPids: number[];
  cgroup: RunCgroup | null;
  priority: RunPriority;
  /** Ends whatever is left of it. */
  dismantle(): void;
}

export function inBubblewrap(options: RunnerOptions): SpawnTree {
  return async (program, hasBench, signal) => {
    const executable = findOnPath("bwrap", options.env.PATH);
    if (executable === null) throw new Error(notInstalled);
    const network = options.network === "private" ? await PrivateNetwork.plan(program.allow, options.env.PATH) : null;
    const gateway = program.gateway && (await Gateway.open(program.gateway));
    await turnToSpawn();
    signal.throwIfAborted();
    requireFreeFiles();
    // The engine may have to change its own cgroup, which is simplest before it has children.
    cgroupsDir();
    const { args, inputs } = invocationOf(program, layoutOf(program, options, network, gateway), hasBench);
    const bubblewrap = spawnPart(executable, network?.around([executable, ...args]) ?? args, inputs, gateway !== null);
    const isListening = gateway && listenerFrom(bubblewrap).then((listener) => gateway.listenOn(listener));
    let cgroup: RunCgroup | null = null;
    const dismantle = (): void => {
      abandon(bubblewrap);
      network?.close();
      gateway?.close();
      cgroup?.remove();
    };
    try {
      const pastaPids = network ? await connect(bubblewrap, network, signal) : [];
      await nextLine(bubblewrap, signal);
      if (isListening && (await waitAtMost(secondMs, isListening)) === null) throw new Error(noListener);
      const gatePid = childOf(network ? childOf(bubblewrap.pid) : bubblewrap.pid);
      // The work of carrying a run's traffic counts as the run's own.
      cgroup = await enterCgroup([gatePid, childOf(gatePid)], pastaPids);
      const priority = new RunPriority(gatePid, pastaPids, cgroup !== null);
      if (!program.isBuiltIn) await priority.lowerAtGate(signal);
      // Other runs have opened their files meanwhile.
      requireFreeFiles();
      return treeAtGate({ bubblewrap, gatePid, network, gateway, pastaPids, cgroup, priority, dismantle }, program);
    } catch (error) {
      dismantle();
      throw error;
    }
  };
}

function nextLine(bubblewrap: Subprocess, signal: AbortSignal): Promise<void> {
  return readyLine(
    bubblewrap,
    signal,
    (stderr, ending) => stderr || `bwrap ended (${ending}) before the sandbox was ready.`,
  );
}

/** Gives the outer bubblewrap's namespace its network, and lets it go on to the gate. */
async function connect(bubblewrap: Subprocess, network: PrivateNetwork, signal: AbortSignal): Promise<number[]> {
  await nextLine(bubblewrap, signal);
  const groupId = bubblewrap.pid as number;
  const pastaPids = await network.connect({ pid: childOf(groupId), groupId }, signal);
  bubblewrap.stdin.write("\n");
  return pastaPids;
}

/** Kills bubblewrap's process group. A child that has already left the group exits when the gate's stdin closes. */
function abandon(bubblewrap: Subprocess): void {
  for (const pipe of bubblewrap.stdio) pipe?.destroy();
  if (bubblewrap.pid !== undefined && isRunning(bubblewrap)) killIfAlive(-bubblewrap.pid);
}

function treeAtGate(
  { bubblewrap, gatePid, network, gateway, pastaPids, cgroup, priority, dismantle }: Gated,
  program: Program,
): ProcessTree {
  if (!isRunning(bubblewrap)) throw new Error("The sandbox ended at the start gate.");
  // Short of memory, the kernel then kills an agent before the engine. The agent cannot undo it: its /proc is read-only.
  for (const pid of [gatePid, childOf(gatePid)]) writeFileSync(`/proc/${pid}/oom_score_adj`, "1000");
  const sandboxFiles = new SandboxFiles(gatePid);
  try {
    const procDir = sandboxFiles.openDir("/proc");
    const scratchDirs = Object.keys(scratchBytes).map((dir) => sandboxFiles.openDir(dir));
    const readDevices = network && sandboxFiles.openCounters("/proc/1/net/dev");
    const cpu = new CpuMeter(procDir, pastaPids, cgroup?.usedMs ?? null);
    const limits = cgroup?.limits ?? null;
    const meter = new ResourceMeter(cpu, readDevices && (() => byteCountsOf(readDevices(), gateway?.bytes)));
    let killed = false;
    let hostFailure: string | null = null;
    const kill = (): void => {
      killed = true;
      meter.stopCountingBytes();
      if (bubblewrap.pid === undefined || !isRunning(bubblewrap)) return;
      killIfAlive(gatePid);
      priority.hastenEnd();
      // If someone has suspended bubblewrap, it would never report the gate's death.
      killIfAlive(-bubblewrap.pid, "SIGCONT");
    };
    const failForHost = (detail: string): void => {
      if (!killed) hostFailure = detail;
      kill();
    };
    network?.onLost(failForHost);
    gateway?.onFailure(failForHost);
    return {
      benchSocket: join(sandboxFiles.openDir(inside.runDir), basename(inside.benchSocket)),
      gateway,
      dnsRelay: network?.dnsRelay ?? null,
      keptDir: program.keptDir === null ? null : sandboxFiles.openDir(join(agentHome, program.keptDir)),
      stdout: program.privateOutput ? bubblewrap.stdout : sandboxFiles.readPipe(inside.stdout),
      stderr: program.privateOutput ? bubblewrap.stderr : sandboxFiles.readPipe(inside.stderr),
      start: (input) => {
        if (killed) return;
        meter.start();
        bubblewrap.stdin.write("\n");
        if (input) input.pipe(bubblewrap.stdin);
        else bubblewrap.stdin.end();
      },
      kill,
      dead: new Promise<TreeEnd>((resolve) => {
        bubblewrap.once("exit", (exitCode, killedBy) => {
          if (!killed) hostFailure = network?.loss() ?? null;
          const stopped = killed && exitCode === killedExitCode;
          resolve({
            exitCode: stopped ? null : exitCode,
            stopped,
            hostFailure: hostFailure ?? killedFromOutside(killedBy),
          });
        });
      }),
      inspect: () => {
        cpu.glance();
        return [
          ...priority.inspect(procDir),
          ...breachesOf(procDir, scratchDirs, limits),
          ...(gateway?.breaches ?? []),
        ];
      },
      shortage: () => limits?.shortage ?? null,
      sample: () => {
        const sample = meter.sample();
        priority.review(sample.cpu);
        return sample;
      },
      release: () => {
        meter.stop();
        dismantle();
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
