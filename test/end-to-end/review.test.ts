import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { hourMs, isoOf } from "../../src/contract/units.js";
import { commandsOn } from "../cli/replay-home.js";
import { printing, put, scriptOf } from "../sandbox/vendors/stand-in.js";
import { pitbossProgram } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";

const search = { type: "item.completed", item: { id: "item_0", type: "web_search", query: "owls injuries" } };

/** It passes each self-check. In play it searches once, and then hears no more from its model. */
const hangingCli = `
if grep -q AgentpitBench; then echo '${JSON.stringify(search)}'; exec sleep 600; fi
bench market >/dev/null
${printing("codex", "success")}`;

const rival = `bench bet --outcome Owls --confidence 0.7 --rationale r
echo '{"forecasts":[{"id":7,"probabilities":{"Owls":0.7,"Foxes":0.3}}]}'`;

/** A paused home on the real clock, whose one market closes in a little under six hours. */
async function aHome() {
  const dir = scratchDir();
  const home = join(dir, "home");
  mkdirSync(home);
  const inHours = (hours: number) => isoOf(Date.now() + hours * hourMs);
  const market = {
    ...{ id: "7", category: "sports", question: "Owls vs. Foxes", outcomes: ["Owls", "Foxes"], prices: [0.62, 0.38] },
    ...{ opens_at: inHours(-1), closes_at: inHours(6), resolves_at: inHours(8), winner: "Owls" },
  };
  writeFileSync(join(home, "markets.jsonl"), JSON.stringify(market));
  const config = {
    seasons: ["2020-01-01"],
    sandbox: { network: "shared" },
    venue: { kind: "replay", file: "markets.jsonl" },
    rules: { bet_seconds: 5, sweep_seconds: 5 },
    contestants: {
      codex: { cli: "codex", executable: put(join(dir, "bin/codex"), scriptOf(hangingCli)) },
      ada: { cli: "command", command: ["/bin/sh", "-c", rival] },
    },
    alerts: { command: ["sh", "-c", `cat >>${dir}/alerts`] },
  };
  writeFileSync(join(home, "pitboss.toml"), stringify(config));
  const commands = commandsOn(home);
  expect(await commands.run("pause")).toMatchObject({ exitCode: 0 });
  onTestFinished(async () => void (await commands.run("stop")));
  return { ...commands, home, alerts: () => readFileSync(join(dir, "alerts"), "utf8") };
}

test("at 80×24, the first screen leads to a review, where one run is voided and another stands", async () => {
  const { home, json } = await aHome();
  await json("round", "7");
  const { date } = await json("sweep");
  const terminal = await Tmux.open(scratchDir(), 80, 24);
  onTestFinished(() => terminal.hangUp());
  await terminal.run(`node '${pitbossProgram}' --home '${home}'`);

  await terminal.sees(/Review Codex in round 1: 5h 5\dm left · press e/);
  await terminal.press("e");
  const evidence = (await terminal.sees("Last data")).replace(/ +/g, " ");
  expect(evidence).toMatch(/Self-check Passed/);
  expect(evidence).toMatch(/Codex forfeit: out of time 0:0\d 0:0\d search owls injuries/);
  expect(evidence).toMatch(/Ada bet at 0:0\d/);
  expect(evidence).toMatch(/v void t let it stand/);
  await terminal.press("v");
  await terminal.sees(/Codex forfeit: out of time · its model sent nothing after 0:0\d/);
  await terminal.press("Enter");
  await terminal.sees("Round 1 is void.");
  const reason = "The service behind Codex did not answer its run.";
  expect((await json("rounds", "1")).void).toMatchObject({ cause: "operator", reason });

  await terminal.sees((screen) => screen.includes("Review Codex in the sweep") && !screen.includes("in round 1"));
  await terminal.press("e");
  await terminal.sees("0 of 1, out of time");
  await terminal.press("t");
  await terminal.sees("enter let it stand");
  await terminal.press("Enter");
  await terminal.sees("Needs you nothing");
  expect([await json("review"), (await json("sweeps", date)).runs[0].excused]).toEqual([[], null]);
});

test("with no engine, a review is alerted, listed, shown and let stand", async () => {
  const { run, json, alerts } = await aHome();
  const { market } = await json("round", "7");
  const listed = { runId: 1, agent: "codex", roundId: 1, date: null, closesAtMs: market.closesAtMs };
  expect(await json("review")).toMatchObject([listed]);
  expect(alerts()).toContain("pitboss review 1");
  expect((await run("review")).stdout).toMatch(/1 +Codex +round 1 +5h 5\dm left +Owls vs. Foxes/);
  expect((await run("review", "1")).stdout).toMatch(/search owls injuries.*pitboss void 1 --reason/s);
  expect((await run("void", "1", "--dry-run")).stdout).toMatch(/Codex +forfeit: out of time/);

  expect(await run("review", "--stand")).toMatchObject({ exitCode: 2 });
  expect(await run("review", "2", "--stand")).toMatchObject({ exitCode: 1 });
  const audit = await json("audit");
  expect(await json("review", "1", "--stand")).toMatchObject(listed);
  expect([await json("review"), await json("audit")]).toEqual([[], audit]);
});
