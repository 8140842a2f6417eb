import { join } from "node:path";
import { type BenchHandler, type Check, passedCheck } from "../contract/agent.js";
import type { RunnerOptions } from "./agent-runner.js";
import { failedTrial } from "./bubblewrap/remedies.js";
import { lastRunCgroup } from "./cgroups/run-cgroup.js";
import { FileMemo } from "./file-memo.js";
import { failedDnsCheck } from "./network/check-dns.js";
import type { Sandbox } from "./sandbox.js";

const name = "sandbox";

/** `--version` loads Node's libraries, in a tenth of the time that a full start takes. */
const probe = "node --version && { cat /etc/resolv.conf || true; }";

/** Trying `bench` takes a full start of Node, so it is not repeated before every play. */
const benchTrials = new FileMemo<true>();

const generalAdvice =
  "Run `bwrap --unshare-user --unshare-pid --ro-bind / / --proc /proc true` as the engine's user to try bubblewrap alone. If that works, reinstall Pitboss, with a Node from nodejs.org or the distribution.";

/** Starts a real sandbox, and tries what every agent needs in it. */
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
    const dnsFailure = needsDns && (await failedDnsCheck(sandbox, stdout, signal));
    if (dnsFailure) return dnsFailure;
    const network = sandbox.hasPrivateNetwork ? " Each run has a private network." : "";
    const cgroup = lastRunCgroup();
    const cpu = cgroup
      ? `Each run has a cgroup${cgroup.limits ? ", which also bounds its memory and threads" : ""}.`
      : "No cgroup can be had here, so runs share the CPU by process.";
    return passedCheck(name, `bubblewrap starts, with Node and bench inside.${network} ${cpu}`);
  } catch (error) {
    return failedTrial(name, error, generalAdvice);
  }
}

async function tryBench(sandbox: Sandbox, signal: AbortSignal): Promise<true> {
  const result = "This is a test.";
  const bench: BenchHandler = async () => ({ ok: true, result });
  const { stdout, stderr } = await sandbox.capture({ argv: ["bench", "market"] }, signal, { bench });
  if (stdout.includes(result)) return true;
  throw new Error(`\`bench\` does not work in the sandbox: ${stderr || stdout || "it printed nothing"}`);
}
