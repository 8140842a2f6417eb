import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { replayHome } from "./replay-home.js";

test("a program's duel runs its old model, under a name of its own", async () => {
  const script = `echo '{"forecasts":[{"id":"1","probabilities":{"Owls":0.'\${BENCH_MODEL#v}'}}]}'`;
  const toml = `contestants.own = { cli = "command", model = "v2", command = ["/bin/sh", "-c", ${JSON.stringify(script)}] }`;
  const { run, json } = replayHome({ toml });
  await run("duel", "own", "--against", "v1");
  const { date, runs } = await json("sweep");
  expect(runs.slice(1).map(({ name, answers }) => [name, answers.find((answer) => answer.probabilities)])).toEqual([
    ["Own", { probabilities: [0.2, 0.8] }],
    ["Own (v1)", { probabilities: [0.1, 0.9] }],
  ]);

  const site = scratchDir();
  await run("export", "--out", site);
  expect(readFileSync(join(site, `data/results/${date}.json`), "utf8")).toContain("Own (v1)");
  expect((await pitboss(["verify", site])).exitCode).toBe(0);
});
