import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { siteAt } from "../engine/publish/export/site.js";
import { findingsOf } from "../engine/verify/check.js";
import { printing, standIn } from "../sandbox/vendors/stand-in.js";
import { pitboss, pitbossProgram } from "../support/pitboss.js";
import { replayHome } from "./replay-home.js";

const report = `echo 'BENCH_USAGE {"input_tokens": 2000, "output_tokens": 100, "cost_usd": 0.25}' >&2`;
const spender = (key: string, exitCode: number) =>
  `contestants.${key} = { cli = "command", command = ["/bin/sh", "-c", ${JSON.stringify(`${report}; exit ${exitCode}`)}] }\n`;
const baseline = 'contestants.coin = { cli = "baseline", model = "coin" }\n';

test("a crashed run's figures say ≥ on every face, a whole run's do not, and a baseline costs $0", async () => {
  const toml = `budget.daily_usd = 60\n${spender("whole", 0)}${spender("cut", 3)}${baseline}`;
  const { run, json } = replayHome({ toml });
  const shown = async (...args) => (await run(...args)).stdout.replace(/ +/g, " ");
  const [cut, whole] = ["tokens ≥ 2K in, ≥ 100 out · cost ≥ $0.25", "tokens 2K in, 100 out · cost $0.25"];
  expect(await shown("try", "cut")).toContain(cut);
  for (const text of [await shown("round", "1"), await shown("sweep")])
    for (const words of [cut, whole, "cost $0.00"]) expect(text).toContain(words);

  const cost = await shown("cost");
  expect(cost).toContain(
    "coin 2 0 0 $0.00\ncut 2 ≥ 4K ≥ 200 ≥ $0.50\nmine 2 unknown unknown unknown\nwhole 2 4K 200 $0.50",
  );
  expect(cost).toMatch(/In all:? ≥ \$1\.00\n.*2 runs reported no tokens\n.*heading for ≥ \$/);
  expect(await shown("standings")).toMatch(/whole 2 4K 200 \$0\.50 0\ncut 2 ≥ 4K ≥ 200 ≥ \$0\.50 0/i);
  expect(await shown("status")).toContain("≥ $1.00 of $60.00 today");
  expect(await shown("digest")).toContain("today ≥ $0.50 · month ≥ $0.50");
  const metrics = await shown("metrics");
  expect(metrics).toContain('pitboss_cost_is_lower_bound{agent="cut",period="day"} 1');
  expect(metrics).toContain('pitboss_cost_is_lower_bound{agent="whole",period="day"} 0');
  const { entries } = await json("rounds", "1");
  expect(entries.map(({ usage }) => usage.isLowerBound)).toEqual([undefined, undefined, true, undefined]);

  const site = siteAt();
  await run("export", "--out", site.dir);
  await pitboss(["site", site.dir]);
  const marksOf = (row) => [row.tokens_are_lower_bound, row.cost_is_lower_bound, row.sweep_cost_is_lower_bound];
  const published = site.json("data/metrics.json");
  expect(published.usage.map(marksOf)).toEqual([true, false, true, false].map((mark) => [mark, mark, mark]));
  expect(site.text("csv/standings.csv")).toMatch(/^cut,.*,0\.25,true,true,/im);
  expect(await findingsOf(site)).toBe("");
  published.usage[0].cost_is_lower_bound = false;
  site.write("data/metrics.json", JSON.stringify(published));
  expect(await findingsOf(site)).toMatch(/gives the cost of .?mine.? as exact/);
});

function homeWithCodex() {
  const { program } = standIn("codex", `[ "$1" = debug ] && exit\nbench market >&2\n${printing("codex", "success")}`);
  const codex = `contestants.codex = { cli = "codex", executable = "${program}", price = { input = 5, output = 40 } }\n`;
  const commands = replayHome({ toml: codex + spender("whole", 0) });
  const costsByKind = async () =>
    (await commands.json("cost", "--by", "kind")).rows.map(({ key, runs, costUsd }) => [key, runs, costUsd]);
  return { ...commands, costsByKind };
}

test.each([
  ["with no engine", []],
  ["beside an engine", [["run", "--background"]]],
])("doctor and try record what they spend, %s", async (_, commands) => {
  const { run, json, costsByKind } = homeWithCodex();
  for (const args of [["pause"], ...commands]) await run(...args);
  const [{ run: turn }] = await Promise.all([
    json("try", "codex"),
    run("try", "whole", "--sweep"),
    run("try", "coin"),
    run("doctor"),
  ]);
  // The stand-in prints the same stream in a check as in a round.
  expect(turn.usage.costUsd).toBeGreaterThan(0);
  expect(await costsByKind()).toEqual([
    ["self-check", 1, expect.closeTo(turn.usage.costUsd, 5)],
    ["try", 2, expect.closeTo(turn.usage.costUsd + 0.25, 5)],
  ]);
});

test("recording what they spend makes no store, adopts no configuration and publishes nothing", async () => {
  const { home, run, json, costsByKind } = homeWithCodex();
  await run("doctor");
  expect(existsSync(home.storeFile)).toBe(false);

  await run("round", "1");
  const { changelog } = await json("rules");
  const played = readFileSync(home.configFile, "utf8");
  appendFileSync(home.configFile, `${spender("newcomer", 0)}publish.dir = "site"`);
  await run("try", "newcomer");
  writeFileSync(home.configFile, played);
  expect(await costsByKind()).toContainEqual(["try", 1, 0.25]);
  expect([(await json("rules")).changelog, existsSync(join(home.dir, "site"))]).toEqual([changelog, false]);
});

test("a run that an interrupt stops is counted once, in a trial and in a sweep that is then sealed without it", async () => {
  const script = `${report}; echo working >&2; sleep 500`;
  const toml = `contestants.slow = { cli = "command", command = ["/bin/sh", "-c", ${JSON.stringify(script)}] }`;
  const { home, run, json } = replayHome({ toml });
  const interrupt = async (args: string[], isWorking) => {
    const child = spawn(process.execPath, [pitbossProgram, ...args, "--home", home.dir]);
    onTestFinished(() => void child.kill("SIGKILL"));
    let said = "";
    child.stderr.on("data", (chunk) => (said += chunk));
    await vi.waitUntil(() => isWorking(said), { timeout: 60_000 });
    const closed = once(child, "close");
    child.kill("SIGINT");
    // A sweep stops at the second signal, and one that follows the first at once is taken for its echo.
    if (args[0] === "sweep") await sleep(500).then(() => child.kill("SIGINT"));
    await closed;
  };
  await run("pause");
  await interrupt(["try", "slow", "--sweep"], (said) => said.includes("working"));
  await interrupt(["sweep"], async () => (await run("transcript", "2")).stdout.includes("working"));
  await run("sweep");
  expect((await json("cost")).rows[1]).toMatchObject({ key: "slow", runs: 2, costUsd: 0.5, isLowerBound: true });
});
