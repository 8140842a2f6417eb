import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchDir } from "../support/scratch.js";
import { replayHome } from "./replay-home.js";

test("with no engine, retry, acknowledge and log each say what they found", async () => {
  const dir = scratchDir();
  const mended = join(dir, "mended");
  const { home, run, json } = replayHome({
    toml: `publish = { dir = "${dir}/site", command = ["/bin/sh", "-c", "[ -e ${mended} ]"], pages = false }
    budget.daily_usd = 5`,
  });
  await run("round", "1");
  expect(await run("retry")).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/^Publishing still fails\./) });
  writeFileSync(mended, "");
  expect(await json("retry")).toMatchObject({
    tried: [{ what: "publishing", outcome: "works" }],
    status: { engine: "stopped" },
  });

  expect((await run("acknowledge")).stdout).toMatch(/^unpriced:mine +needs you /m);
  expect((await run("acknowledge", "unpriced:mine")).stdout).toMatch(/^Acknowledged/);
  expect((await run("status")).stdout).toMatch(/^Acknowledged +The budget cannot see what mine costs$/im);

  writeFileSync(home.storeFile, "not a store");
  expect((await run("log")).stdout).toMatch(/^[\d-]{10} [\d:]{8} info {2}round 1 started .*could not publish/ms);
});
