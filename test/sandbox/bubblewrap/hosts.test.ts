import { chmodSync, copyFileSync, existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { getPriority } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import type { Contestant } from "../../../src/contract/contestant.js";
import type { RunnerOptions } from "../../../src/sandbox/agent-runner.js";
import { readOrEmpty } from "../../../src/sandbox/read-or-empty.js";
import { distDir } from "../../support/pitboss.js";
import { markedSeconds, processesWith, until, withoutCgroups } from "../../support/processes.js";
import { runnerOptions, shell } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { bundleFixture } from "../fixtures/bundle.js";

const dir = scratchDir();
const engine = join(dir, "engine.mjs");
const node = join(dir, ".nvm/versions/node/v20/bin/node");
const bwrap = realpathSync(join(process.env.PATH ?? "", "bwrap"));
const isRoot = process.getuid?.() === 0;

beforeAll(async () => {
  chmodSync(dir, 0o755);
  copyFileSync(join(distDir, "bench.cjs"), join(dir, "bench.cjs"));
  mkdirSync(join(node, ".."), { recursive: true });
  copyFileSync(process.execPath, node);
  await bundleFixture("engine.ts", engine);
});

function jobFor(contestants: Contestant[], options: Partial<RunnerOptions> = {}) {
  return { options: runnerOptions({ contestants, programsDir: dir, ...options }) };
}

async function runEngine(prefix: string[], contestants: Contestant[], options: Partial<RunnerOptions> = {}) {
  const [file = node, ...args] = [...prefix, node, engine];
  const { stdout } = await execa(file, args, { input: JSON.stringify(jobFor(contestants, options)), cwd: "/" });
  return JSON.parse(stdout);
}

function scratchFile(content: string) {
  const path = join(scratchDir(), "file");
  writeFileSync(path, content);
  return path;
}

/** A host of the test's own making: this one's /usr as separate folders, and only the given /etc. */
function unmergedHost(etc: string[]) {
  const dirs = [bwrap, "/usr", "/bin", "/sbin", "/lib", "/lib64", process.env.TMPDIR ?? "/tmp"].filter(existsSync);
  const binds = dirs.flatMap((path) => ["--ro-bind", path, path]);
  const kernel = ["--bind", "/proc", "/proc", "--dev-bind", "/dev", "/dev", "--dir", "/tmp"];
  return [bwrap, ...kernel, ...binds, "--ro-bind-try", "/etc/ld.so.cache", "/etc/ld.so.cache", ...etc];
}

const hasAutogroups = readOrEmpty("/proc/sys/kernel/sched_autogroup_enabled").trim() === "1";
const nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
const users = isRoot ? { root: [], "an unprivileged user": nobody } : { "an unprivileged user": [] };

describe.each(Object.entries(users))("as %s, with Node under a home", (_, asUser) => {
  test("an agent runs, calls bench, and sees only the binary of that Node", async () => {
    const script = `bench market | tr -d ' \\n'; echo; id -un; test -e ${dir} || echo hidden`;
    const { check, runs } = await runEngine(asUser, [shell(script)]);
    expect(check).toMatchObject({ name: "sandbox", ok: true });
    expect(runs[0]).toMatchObject({ exit: "finished", answer: '{"cmd":"market"}\nagent\nhidden' });
  });

  test("a fork storm is stopped, and its rival finishes", async () => {
    const seconds = markedSeconds();
    const storm = shell(`for i in $(seq 600); do sleep ${seconds} & done; wait`);
    const { runs } = await runEngine(asUser, [storm, shell("sleep 1; echo done")]);
    expect(runs[0]).toMatchObject({ exit: "crashed", failure: null, notes: [expect.stringContaining("processes")] });
    expect(runs[1]).toMatchObject({ exit: "finished", answer: "done" });
    expect(processesWith(seconds)).toEqual([]);
  });

  test("an agent runs below the engine, and cannot rise again", async () => {
    const script =
      "renice -n 0 -p $$ >&2; chrt -f -p 1 $$ >&2; nice; chrt -p $$ | grep -o 'SCHED_.*'; ulimit -He -Hr | grep -c ' 0$'";
    const { runs } = await runEngine(asUser, [shell(script)]);
    expect(runs[0].answer).toBe(`${Math.min(getPriority() + 10, 19)}\nSCHED_OTHER\n2`);
  });

  test.skipIf(!isRoot || !hasAutogroups)("with no cgroup, each session that it starts is lowered too", async () => {
    const session = `until grep -q 'nice 10' /proc/self/autogroup; do sleep 0.05; done
      echo 0 > /proc/self/autogroup; grep -o 'nice.*' /proc/self/autogroup`;
    const script = `grep -o 'nice.*' /proc/self/autogroup; for n in 1 2 3; do setsid timeout 20 sh -c "${session}" & done; wait`;
    const { runs } = await runEngine([...withoutCgroups, ...asUser], [shell(script)]);
    expect(runs[0].answer.split("\n")).toEqual(Array(4).fill("nice 10"));
  });

  test("an agent is the kernel's first choice when memory runs out, and cannot change that or any sysctl", async () => {
    const script = `echo 0 > /proc/self/oom_score_adj; cat /proc/self/oom_score_adj; ulimit -Hu
      test -w /proc/sys/kernel/core_pattern || echo read-only; unshare -U true || echo no-namespace`;
    const { runs } = await runEngine(asUser, [shell(script)]);
    expect(runs[0].answer).toBe("1000\n2048\nread-only\nno-namespace");
  });
});

test("no sandbox outlives an engine that is killed while it starts them", async () => {
  const seconds = markedSeconds();
  const contestants = Array.from({ length: 4 }, () => shell(`setsid sleep ${seconds} & sleep ${seconds}`));
  for (const dieAfterMs of [1, 10, 20, 30, 45, 60, 80, 100, 130, 170, 250, 600]) {
    const input = JSON.stringify({ ...jobFor(contestants), dieAfterMs });
    expect(await execa(node, [engine], { input, reject: false })).toMatchObject({ signal: "SIGKILL" });
  }
  await until(() => processesWith(seconds).length === 0);
});

test("a descriptor that the engine inherited does not reach an agent", async () => {
  const holding = ["bash", "-c", `exec "$@" 200<${scratchFile("private")}`, "bash"];
  const { runs } = await runEngine(holding, [shell("cat <&200 || cat /proc/1/fd/200 || echo closed")]);
  expect(runs[0].answer).toBe("closed");
});

test("an unmerged /usr works, and a resolv.conf that links into /run is readable", async () => {
  const stub = "/run/systemd/resolve/stub-resolv.conf";
  const etc = ["--ro-bind", scratchFile("nameserver 127.0.0.53\n"), stub, "--symlink", stub, "/etc/resolv.conf"];
  const script = "test -L /bin || echo unmerged; cat /etc/resolv.conf; test -e /run || echo hidden";
  const { check, runs } = await runEngine(unmergedHost(etc), [shell(script)]);
  expect(check.ok).toBe(true);
  expect(runs[0].answer).toBe("unmerged\nnameserver 127.0.0.53\nhidden");
});

test("a host whose DNS the sandbox cannot use fails the check, and a host without any passes", async () => {
  const hostWith = (hosts: string) => unmergedHost(["--ro-bind", scratchFile(hosts), "/etc/nsswitch.conf"]);
  const bySocket = await runEngine(hostWith("hosts: files resolve\n"), [shell("true")]);
  expect(bySocket.check).toMatchObject({ ok: false, cause: "sandbox", remedy: expect.stringContaining("resolv.conf") });
  expect((await runEngine(hostWith("hosts: files\n"), [shell("true")])).check.ok).toBe(true);
});

test("a Pitboss home under /usr is hidden, and so is the rest of /usr/local", async () => {
  const home = join(scratchFile("the store"), "..");
  const host = unmergedHost(["--ro-bind", home, "/usr/share", "--ro-bind", home, "/usr/local"]);
  const probe = shell("cat /usr/share/file /usr/local/file; echo end");
  expect((await runEngine(host, [probe])).runs[0].answer).toBe("the storeend");
  expect((await runEngine(host, [probe], { hiddenPaths: ["/usr/share"] })).runs[0].answer).toBe("end");
});
