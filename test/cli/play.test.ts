import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually } from "../support/processes.js";
import { hostileQuestion, replayHome, terminalControls } from "./replay-home.js";

test("a round is played, reported, voided and restored with no engine running", async () => {
  const { run, json } = replayHome();
  const played = await run("round", "1");
  // 100 tokens at 60¢.
  expect(played.stdout).toMatch(/Mine +Owls 60¢ .* 166\.6\d shares for 100\.00 \(paper\)/);
  expect(played.exitCode).toBe(0);

  const [round] = await json("rounds");
  expect(round).toMatchObject({ id: 1, state: "awaiting_resolution" });
  const transcript = await run("transcript", String(round.entries[0].runId));
  expect(transcript.stdout).toContain("thinking hard");
  for (const { stdout } of [played, transcript, await run("rounds")]) expect(stdout).not.toMatch(terminalControls);

  expect(await run("round", "1")).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining("played") });
  expect((await run("void", "#1", "--reason", "Wrong teams")).stdout).toContain("Round 1 is void.");
  expect((await run("rounds", "1")).stdout).toContain("void (operator)");
  expect((await run("incidents")).stdout).toContain("Wrong teams");
  expect(await json("unvoid", "1", "--reason", "Right after all")).toMatchObject({ state: "awaiting_resolution" });
  expect((await run("audit")).stdout).toMatch(/Right after all\n.*Wrong teams/);
  expect((await run("withdraw", "1", "--reason", "A key")).stdout).toMatch(
    /no export will carry transcripts\/1\/.*revoke/s,
  );
});

test("markets are listed in order with their reasons, and a stranger's text stays text", async () => {
  const { run, json } = replayHome();
  await run("veto", "2", "--reason", "Ambiguous");
  const asJson = await run("markets", "--json");
  expect(JSON.parse(asJson.stdout)).toMatchObject([
    { id: "1", question: hostileQuestion, eligible: true, reasons: [] },
    { id: "2", eligible: false, reasons: ["vetoed"] },
    { id: "3", eligible: false, reasons: ["favourite"] },
  ]);
  const asTable = await run("markets", "--limit", "2");
  expect(asTable.stdout.split("\n")).toEqual([
    expect.stringMatching(/^Id +Category/),
    expect.stringMatching(/^1 .*Foxes\? +60¢.* yes$/),
    expect.stringMatching(/^2 .* no: vetoed$/),
  ]);
  expect(asTable.stderr).toContain("--limit");
  expect(asJson.stdout + asTable.stdout).not.toMatch(terminalControls);
  expect(await json("markets", "--limit", "1")).toHaveLength(1);
});

test("a sweep is played and sealed, after which a rule changes only by amendment", async () => {
  const { home, run, json } = replayHome();
  const { stdout } = await run("sweep");
  const [sweep] = await json("sweeps");
  expect(stdout).toContain(sweep.seal.sha256);
  expect(stdout).toMatch(/Foxes\? +Owls +60% +70% +open/);
  expect(stdout).toMatch(/best film\? +Owls +50% +missed/);
  expect((await run("sweeps")).stdout).toMatch(/sealed +Mine 1\/2/);

  writeFileSync(home.configFile, `${readFileSync(home.configFile)}\nrules.stake = 200`);
  expect((await run("status")).stdout).toMatch(/Not in force +stake: 100 → 200/);
  expect((await run("amend", "--reason", "Deeper books")).exitCode).toBe(0);
  expect((await run("rules")).stdout).toMatch(/^stake +200 +100 in methodology 1\.0$.*Deeper books/ms);
});

test("a round in the command's own process can be seen and voided from another", async () => {
  const { run, json } = replayHome({ held: true });
  const playing = json("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  expect((await run("status")).exitCode).toBe(1);
  expect((await run("void", "1", "--reason", "Started by mistake")).exitCode).toBe(0);
  expect(await playing).toMatchObject({ state: "void", void: { cause: "operator" } });
});

test("a command that holds the lock stays until a round started through it has ended", async () => {
  const { json, release } = replayHome({ held: true });
  const first = json("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  const second = json("round", "2");
  await eventually(async () => expect((await json("status")).runningRounds).toHaveLength(2));
  await json("void", "1", "--reason", "Leaves the first command with nothing of its own");
  expect(await json("status")).toMatchObject({ engine: "stopping", runningRounds: [2] });
  release();
  expect([(await first).state, (await second).state]).toEqual(["void", "awaiting_resolution"]);
});

test("actions that race for the lock all happen", async () => {
  const { run, json } = replayHome();
  const results = await Promise.all(["1", "2", "3"].map((id) => run("veto", id, "--reason", "At once")));
  expect(results.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual(Array(3).fill([0, ""]));
  expect((await json("audit")).filter(({ reason }) => reason === "At once")).toHaveLength(3);
});

test("a duel is queued and listed", async () => {
  const { run } = replayHome({ toml: 'contestants.coin.cli = "baseline"' });
  expect((await run("duel", "coin", "--against", "noisy")).stdout).toContain("Coin on coin against noisy");
  expect((await run("duels")).stdout).toMatch(/1 +Coin +coin +noisy +the next/);
});
