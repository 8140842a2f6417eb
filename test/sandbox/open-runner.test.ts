import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { vendorClis } from "../../src/contract/contestant.js";
import type { RunnerOptions } from "../../src/sandbox/agent-runner.js";
import { openRunner } from "../../src/sandbox/open-runner.js";
import { distDir } from "../support/pitboss.js";
import { markedSeconds, processesWith, until } from "../support/processes.js";
import { contestantWith, play, runnerOptions, shell } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";

const { signal } = new AbortController();
const check = (options: Partial<RunnerOptions>, stop = signal) => openRunner(runnerOptions(options)).check(stop);

function withBubblewrap(script: string) {
  const dir = scratchDir();
  writeFileSync(join(dir, "bwrap"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { env: { PATH: dir } };
}

test("the check passes with real bubblewrap", async () => {
  expect(await check({})).toMatchObject({ name: "sandbox", ok: true, cause: null, remedy: null });
});

test.each([
  ["bwrap: No permissions to create new namespace", "user.max_user_namespaces"],
  ["bwrap: Creating new namespace failed: Resource temporarily unavailable", "TasksMax"],
  ["bwrap: pipe: Too many open files in system", "fs.file-max"],
  ["bwrap: Unknown option --disable-userns", "Upgrade"],
  ["bwrap: something new", "try bubblewrap alone"],
])("%s is a sandbox failure with a remedy, and no agent is blamed", async (detail, advice) => {
  const options = withBubblewrap(`echo '${detail}' >&2; exit 1`);
  expect(await check(options)).toMatchObject({
    ok: false,
    cause: "sandbox",
    detail,
    remedy: expect.stringContaining(advice),
  });
  await expect(play(shell("true"), options)).rejects.toMatchObject({ failure: { cause: "sandbox", detail } });
});

test("without bubblewrap nothing runs, and the remedy is to install it", async () => {
  const options = { env: { PATH: scratchDir() } };
  expect(await check(options)).toMatchObject({ ok: false, remedy: expect.stringContaining("apt install bubblewrap") });
  await expect(play(contestantWith({ cli: "baseline", model: "coin" }), options)).rejects.toThrow("not on the PATH");
});

test("a bubblewrap that exits without a word has failed too", async () => {
  expect(await check(withBubblewrap("exit 0"))).toMatchObject({ ok: false, detail: expect.stringContaining("(0)") });
});

test("a check of a bubblewrap that hangs can be stopped", async () => {
  const seconds = markedSeconds();
  const stop = new AbortController();
  const checking = check(withBubblewrap(`/bin/sleep ${seconds}`), stop.signal);
  await until(() => processesWith(seconds).length > 0);
  stop.abort();
  expect((await checking).ok).toBe(false);
  await until(() => processesWith(seconds).length === 0);
});

test("missing programs fail the sandbox's check and a baseline's", async () => {
  const runner = openRunner(runnerOptions({ programsDir: scratchDir() }));
  const baseline = await runner.agent(contestantWith({ cli: "baseline", model: "coin" })).check(1000, signal);
  expect(await runner.check(signal)).toMatchObject({ ok: false, detail: expect.stringContaining("bench.cjs") });
  expect(baseline.check).toMatchObject({ ok: false, detail: expect.stringContaining("baseline.cjs") });
});

test("programs that were sound and are then emptied fail those checks too", async () => {
  const programsDir = scratchDir();
  const names = ["bench.cjs", "baseline.cjs"];
  const runner = openRunner(runnerOptions({ programsDir }));
  const baseline = runner.agent(contestantWith({ cli: "baseline", model: "coin" }));
  const checks = async () => [await runner.check(signal), (await baseline.check(1000, signal)).check];
  for (const name of names) copyFileSync(join(distDir, name), join(programsDir, name));
  expect(await checks()).toMatchObject([{ ok: true }, { ok: true }]);
  for (const name of names) writeFileSync(join(programsDir, name), "");
  expect(await checks()).toMatchObject([
    { ok: false, detail: expect.stringContaining("`bench` does not work") },
    { ok: false, detail: expect.stringContaining("did not forecast") },
  ]);
});

test.each([...vendorClis, "command" as const])("%s never runs unconfined", async (cli) => {
  const contestant = contestantWith({ cli, command: ["true"], executable: "/bin/true" });
  const options = { unconfinedBaselines: true };
  const agent = openRunner(runnerOptions(options)).agent(contestant);
  expect((await agent.check(1000, signal)).check).toMatchObject({ ok: false, cause: "sandbox" });
  await expect(play(contestant, options)).rejects.toThrow("Only the built-in baselines");
});
