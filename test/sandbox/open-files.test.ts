import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { filesPerRun } from "../../src/sandbox/check-file-limit.js";
import { runnerOptions, shell } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";
import { bundleFixture } from "./fixtures/bundle.js";
import { printing, put, standIn } from "./vendors/stand-in.js";

const shortage = { cause: "sandbox", detail: expect.stringContaining("EMFILE") };
const withBenchSocket = filesPerRun + 1;
let seen: Record<string, never>;

beforeAll(async () => {
  const program = join(scratchDir(), "engine.mjs");
  await bundleFixture("file-shortage.ts", program);
  // Codex with a login file holds the most descriptors of any vendor.
  const { contestant, env, home } = standIn("codex", printing("codex", "success"));
  put(join(home, ".codex/auth.json"), { OPENAI_API_KEY: "dummy-0123456789" });
  const options = runnerOptions({ contestants: [shell("bench market"), contestant], env });
  const mounted = scratchDir();
  const awaitedDir = join(mounted, "go");
  const waitingContestant = {
    ...shell(`until [ -e ${awaitedDir} ]; do sleep 0.02; done; bench market`),
    mounts: [mounted],
  };
  const input = JSON.stringify({ ...options, waitingContestant, awaitedDir, expectedAtGate: withBenchSocket });
  seen = JSON.parse((await execa("bash", ["-c", 'ulimit -n 256 && exec node "$0"', program], { input })).stdout);
});

test("a run holds as many descriptors as doctor allows for", () => {
  expect(seen.filesAtGate).toEqual([withBenchSocket, withBenchSocket]);
});

test("however few descriptors are free, a run finishes or the sandbox is blamed", () => {
  const finished = { exit: "finished", failure: null };
  expect(seen.launches).toHaveLength(22);
  for (const run of seen.launches) {
    const shouldFinish = run.free === 100 || (run.free >= 64 && run.failure === null);
    expect(run).toMatchObject(shouldFinish ? finished : { failure: shortage });
  }
});

test("an agent whose bench call could not be accepted does not forfeit", () => {
  expect(seen.exhaustedInRun).toMatchObject({ answer: expect.stringContaining("No reply"), failure: shortage });
});

test("the check names the shortage and its remedy", () => {
  expect(seen.check).toMatchObject({ ok: false, ...shortage, remedy: expect.stringContaining("ulimit -n") });
});

test("an alert command that has no room to start fails without crashing the process", () => {
  expect(seen.alerts).toMatchObject([...Array(3).fill({ failure: shortage }), "sent"]);
});

test("no descriptor is leaked", () => {
  expect(seen.leaked).toBe(0);
});
