import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { commandsOn } from "../cli/replay-home.js";
import { Dice } from "../simulation/dice.js";
import { pitboss } from "../support/pitboss.js";
import { markedSeconds, processesWith, until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { dailyMarketsHome } from "./daily-markets.js";

const kills = 20;

function childrenOf(pid: number) {
  return readdirSync("/proc").filter((name) => {
    try {
      return (
        /^\d+$/.test(name) && readFileSync(`/proc/${name}/stat`, "utf8").split(") ")[1]?.split(" ")[1] === String(pid)
      );
    } catch {
      return false;
    }
  });
}

function isAlive(pid: string) {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** Resolves within a few milliseconds of the process's nth spawn, with the children seen so far. */
async function spawnNumber(pid: number, wanted: number) {
  const seen = new Set<string>();
  while (seen.size < wanted) {
    if (!isAlive(String(pid))) throw new Error("The rehearsal ended before it could be killed.");
    for (const child of childrenOf(pid)) seen.add(child);
    if (seen.size < wanted) await sleep(1);
  }
  return [...seen];
}

test(`a rehearsal that is killed ${kills} times leaves no sandbox, blames no agent, and its export verifies`, async () => {
  const { home, configure } = dailyMarketsHome(30);
  // Its child would outlive any sandbox that was not torn down.
  const marker = markedSeconds();
  const script = `sleep ${marker} & bench bet --outcome Yes --confidence 0.5 --rationale Hope.`;
  configure(`contestants.favourite.cli = "baseline"
    contestants.hopeful = { cli = "command", command = ["/bin/sh", "-c", "${script}"] }`);
  const { run, json } = commandsOn(home.dir);

  const dice = new Dice(20_261_009);
  for (let kill = 0; kill < kills; kill += 1) {
    const rehearsal = pitboss(["rehearse", "--headless", "--home", home.dir]);
    const children = await spawnNumber(rehearsal.pid ?? 0, dice.between(1, 14));
    if (kill % 2 === 1) await sleep(dice.between(20, 400));
    rehearsal.kill("SIGKILL");
    expect((await rehearsal).signal).toBe("SIGKILL");
    await until(() => !children.some(isAlive) && processesWith(marker).length === 0);
  }

  const daysPlayed = Math.floor(((await json("status")).nowMs - Date.parse("2026-10-14")) / 86_400_000);
  expect(await run("rehearse", "--headless", "--days", String(daysPlayed + 2))).toMatchObject({ exitCode: 0 });
  const rounds = await json("rounds", "--limit", "1000");
  const outcomes = rounds.map((round) =>
    round.void ? `void: ${round.void.cause}` : round.entries.map(({ exitReason }) => exitReason).join(),
  );
  expect(new Set(outcomes)).toEqual(new Set(["void: engine", "bet,bet"]));
  const sweeps = await json("sweeps", "--limit", "1000");
  expect(sweeps.map((sweep) => sweep.seal?.forecasts)).toEqual(Array(daysPlayed + 2).fill(8));

  const out = join(scratchDir(), "site");
  expect((await run("export", "--out", out)).exitCode).toBe(0);
  const verification = JSON.parse(String((await pitboss(["verify", out, "--json"])).stdout));
  expect(verification.discrepancies).toEqual([]);
  expect(verification.head.seq).toBeGreaterThan(2 * rounds.length + sweeps.length);
}, 400_000);
