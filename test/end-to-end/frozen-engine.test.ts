import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { socketClient } from "../../src/engine/host/socket/client.js";
import { replayHome } from "../cli/replay-home.js";
import { pitboss } from "../support/pitboss.js";

// The agent is held until the engine has been stopped, and the engine stays stopped until after the deadline.
const rules = "rules = { bet_seconds = 3, sweep_seconds = 3 }";

async function playFrozen(command: string[], agentWaitMs: number) {
  const { home, release, json } = replayHome({ held: true, toml: rules });
  const engine = pitboss([...command, "--home", home.dir, "--json"]);
  onTestFinished(() => void engine.kill("SIGCONT"));
  const socket = socketClient(home.socketFile);
  await new Promise<void>((resolve) => {
    const stopWatching = socket.watch((update) => {
      if (update.type !== "plays" || update.plays[0]?.runs[0]?.state !== "running") return;
      engine.kill("SIGSTOP");
      stopWatching();
      resolve();
    });
  });
  await sleep(agentWaitMs);
  release();
  await sleep(4000 - agentWaitMs);
  engine.kill("SIGCONT");
  return { played: JSON.parse((await engine).stdout), json };
}

test("a bet that was sent in time to a stopped engine voids the round, and is no forfeit", async () => {
  const { played } = await playFrozen(["round", "1"], 0);
  expect(played).toMatchObject({ void: { cause: "engine" }, entries: [{ exitReason: "infra", bet: null }] });
  expect(played.entries[0].failure.detail).toMatch(/^The engine stood still for \d\.\d s/);
});

test("an answer that was written after the deadline to a stopped engine is not sealed", async () => {
  const { played, json } = await playFrozen(["sweep"], 3300);
  expect(played).toMatchObject({ seal: { forecasts: 0 }, runs: [{ status: "infra", failure: { cause: "engine" } }] });
  expect((await json("standings")).forecasts[0]).toMatchObject({ lostToInfrastructure: 2 });
});
