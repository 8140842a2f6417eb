import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type BenchHandler, type Check, failedCheck, passedCheck } from "../contract/agent.js";
import { failureOf } from "../contract/failure.js";
import type { RunnerOptions } from "./agent-runner.js";
import { remedyFor } from "./bubblewrap/remedies.js";
import { cgroupsDir } from "./cpu/run-cgroup.js";
import { FileMemo } from "./file-memo.js";
import type { Sandbox } from "./sandbox.js";

const name = "sandbox";
const nameServer = /^nameserver\s+\S/m;

/** `--version` loads Node's libraries, in a tenth of the time that a full start takes. */
const probe = "node --version && { cat /etc/resolv.conf || true; }";

/** Trying `bench` takes a full start of Node, so it is not repeated before every play. */
const benchTrials = new FileMemo<true>();

const generalAdvice =
  "Run `bwrap --unshare-user --unshare-pid --ro-bind / / --proc /proc true` as the engine's user to try bubblewrap alone. If that works, reinstall Pitboss, with a Node from nodejs.org or the distribution.";
const dnsAdvice =
  "Give /etc/resolv.conf a nameserver line. With systemd-resolved: `sudo ln -sf /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf`.";

/** Starts a real sandbox, and tries what every agent needs in it. No host name is looked up. */
export async function checkSandbox(
  sandbox: Sandbox,
  { programsDir, contestants }: RunnerOptions,
  signal: AbortSignal,
): Promise<Check> {
  try {
    const { exitCode, stdout, stderr } = await sandbox.capture({ argv: ["/bin/sh", "-c", probe] }, signal);
    if (exitCode !== 0) throw new Error(`Node does not work in the sandbox: ${stderr || "it was stopped"}`);
    await benchTrials.get(join(programsDir, "bench.cjs"), () => tryBench(sandbox, signal));
    const needsDns = contestants.some(({ cli }) => cli !== "baseline");
    if (needsDns && !nameServer.test(stdout) && (await hostHasDns())) {
      return failedCheck(name, failureOf("The host has DNS, but the sandbox has none.", "sandbox"), dnsAdvice);
    }
    const network = sandbox.hasPrivateNetwork ? " Each run has a private network." : "";
    const cpu =
      cgroupsDir() === null ? "No cgroup can be had here, so runs share the CPU by process." : "Each run has a cgroup.";
    return passedCheck(name, `bubblewrap starts, with Node and bench inside.${network} ${cpu}`);
  } catch (error) {
    const failure = failureOf(error, "sandbox");
    return failedCheck(name, failure, remedyFor(failure.detail) ?? generalAdvice);
  }
}

async function tryBench(sandbox: Sandbox, signal: AbortSignal): Promise<true> {
  const result = "This is a test.";
  const bench: BenchHandler = async () => ({ ok: true, result });
  const { stdout, stderr } = await sandbox.capture({ argv: ["bench", "market"] }, signal, { bench });
  if (stdout.includes(result)) return true;
  throw new Error(`\`bench\` does not work in the sandbox: ${stderr || stdout || "it printed nothing"}`);
}

/** A host can get its DNS from systemd-resolved's socket alone, which no sandbox can see. */
async function hostHasDns(): Promise<boolean> {
  const read = (path: string): Promise<string> => readFile(path, "utf8").catch(() => "");
  return (
    nameServer.test(await read("/etc/resolv.conf")) ||
    /^hosts:[^#\n]*\bresolve\b/m.test(await read("/etc/nsswitch.conf"))
  );
}
