import { expect, onTestFinished, test } from "vitest";
import { commandsOn } from "../cli/replay-home.js";
import { pitbossProgram } from "../support/pitboss.js";
import { processesWith, until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";
import { dailyMarketsHome } from "./daily-markets.js";

/** It reports an outage in one round, which voids it. */
const unlucky = `bench market | grep -q 'game 0?' && exit 75
  bench bet --outcome Yes --confidence 0.6 --rationale 'A hunch.'`;
const dead = "echo 'config.toml is not valid' >&2; exit 3";
/** The last push fails. Every retry is a whole export, so days of them would take minutes. */
const push = `while read -r line; do
    case $line in '"markets_resolved": 24'*) echo 'push rejected' >&2; exit 1;; esac
  done < data/metrics.json`;
const command = (script: string) => `["/bin/sh", "-c", ${JSON.stringify(script)}]`;

test("after three days with a void, a dead agent and a failed push, the first screen at 80×24 names all three", async () => {
  const { home, configure } = dailyMarketsHome(3);
  configure(`contestants.favourite.cli = "baseline"
    contestants.unlucky = { cli = "command", command = ${command(unlucky)} }
    contestants.grok = { cli = "command", command = ${command(dead)} }
    rules.rounds_per_day = 1
    publish = { dir = "${scratchDir()}", pages = false, command = ${command(push)} }`);
  const { run } = commandsOn(home.dir);
  expect(await run("rehearse", "--headless")).toMatchObject({ exitCode: 0 });

  const userDir = scratchDir();
  async function look() {
    const terminal = await Tmux.open(userDir, 80, 24);
    onTestFinished(() => terminal.hangUp());
    await terminal.run(`node '${pitbossProgram}' --home '${home.dir}' --read-only`);
    const screen = await terminal.sees("✗✗✗");
    await terminal.sees(/Favourite ?\S+ ●/);
    await terminal.hangUp();
    await until(() => processesWith(home.dir).length === 0);
    return screen.replace(/\s+/g, " ");
  }

  const first = await look();
  expect(first).toMatch(/3 sweeps sealed · \d+ rounds · 1 void \(\S+\)/);
  expect(first).toContain(
    'Grok has no bet or forecast in 3 runs in a row: crashed with exit 3, "config.toml is not valid"',
  );
  expect(first).toMatch(/Publishing failed: .*push rejected/);

  // The link dropped, and that look still counts. What is open stays.
  const second = await look();
  expect(second).toMatch(/Since \w+ \d\d:\d\d no play/);
  expect(second).toContain("Grok has no bet or forecast");
});
