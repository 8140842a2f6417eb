import { expect, test } from "vitest";
import { FakeEngine } from "./fake-engine.js";
import { attach } from "./operator.js";
import { aLiveRound, anIncident, aRound, aStatus } from "./records.js";

test("the header gives mode, season, time, slots, the next sweep and health, and its clock runs", async () => {
  const engine = new FakeEngine();
  engine.status = aStatus({ mode: "live", clockSkips: false });
  const operator = await attach(engine, { size: [160, 45] });
  await operator.wait(4000);
  expect(operator.reads()).toContain(
    "LIVE agentpit · Season 1 · 2026-10-20 14:02:15 UTC · 3/5 rounds today · sweep in 15:57:45 · self-check ok",
  );
});

test("the longest header fits 80 columns, and a rehearsal's clock stands still", async () => {
  const engine = new FakeEngine();
  const selfCheck = { ok: false, atMs: 0, checks: [], retryAtMs: null };
  engine.status = aStatus({ mode: "rehearsal", season: null, selfCheck });
  const operator = await attach(engine, { banner: "Baselines run unconfined.", leaving: "ends-rehearsal" });
  await operator.wait(4000);
  expect(operator.reads()).toMatch(/REHEARSAL pre-season · 14:02:11 UTC · 3\/5 · sweep in 15h 57m · check FAILED/);
  expect(operator.screen()).toContain("! Baselines run unconfined.");
  expect(operator.screen()).toContain("q end rehearsal");
});

test("an incident rings once, and its badge lasts until it is closed", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.status = aStatus({ openIncidents: [anIncident(1)], lastIncidentId: 1 });
  await operator.change();
  await operator.press("6", "1");
  await operator.change();
  expect(operator.host.ring).toHaveBeenCalledOnce();
  expect(operator.reads()).toContain("NEEDS YOU Grok cannot log in");

  engine.status = aStatus({ lastIncidentId: 1 });
  await operator.change();
  expect(operator.screen()).not.toContain("NEEDS YOU");
});

test("an incident that needs nobody is counted until it is seen, without a bell", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.status = aStatus({ lastIncidentId: 2 });
  await operator.change();
  expect(operator.screen()).toContain("Incidents (2)");
  await operator.press("6", "1");
  expect(operator.screen()).not.toContain("(2)");
  expect(operator.host.ring).not.toHaveBeenCalled();
});

test("the console says when the engine is away, and shows nothing twice when it is back", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  const sendEverything = () => {
    engine.play(aLiveRound(1));
    engine.say(10, "hello");
  };
  sendEverything();
  engine.emit({ type: "connection", connected: false });
  expect(operator.reads()).toContain("ENGINE AWAY Reconnecting");
  expect(operator.screen()).not.toMatch(/left|Next round/);
  engine.emit({ type: "connection", connected: true });
  sendEverything();
  expect(operator.screen()).not.toContain("ENGINE AWAY");
  expect(operator.screen().match(/hello/g)).toHaveLength(1);
});

test("with no engine, the stored record is shown as such", async () => {
  const engine = new FakeEngine();
  engine.status = aStatus({ engine: "stopped" });
  engine.rounds = [aRound(3)];
  const operator = await attach(engine);
  engine.emit({ type: "connection", connected: false });
  expect(operator.reads()).toContain("ENGINE AWAY This is the stored record");
  expect(operator.reads()).toContain("#3 Owls vs. Foxes");
});

test("a read-only console offers no action, in its hints or its help", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { readOnly: true, size: [160, 60] });
  engine.play(aLiveRound(1));
  expect(operator.screen()).toContain("read-only");
  expect(operator.screen()).not.toMatch(/void|pause/);
  await operator.press("?");
  expect(operator.screen()).toContain("Search text");
  expect(operator.screen()).not.toMatch(/void|pause/i);
});

test("the help lies over a round, whose countdown goes on, and scrolls to its end", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.play({ ...aLiveRound(1), allowanceMs: 300_000, elapsedMs: 0 });
  await operator.press("?");
  await operator.wait(60_000);
  expect(operator.reads()).toMatch(/#1 Owls vs. Foxes.* 4:00 left.*┏ Keys.*Next or previous view/s);
  await operator.press("G");
  expect(operator.reads()).toContain("gave none");
  await operator.press("esc");
  expect(operator.reads()).toContain("v void");
  expect(operator.reads()).not.toContain("Keys");
});

test("a small window gets a notice, and takes no key but the one that leaves", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { size: [79, 24] });
  expect(operator.screen()).toContain("This window is 79×24. Pitboss needs 80×24.");
  await operator.press("p", "enter", "q");
  expect(engine.actions).toEqual([]);
  expect(operator.host.leave).toHaveBeenCalledOnce();
});

test("at 80 columns every tab is named in full, whichever is open, and the first screen names the other views", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(3)];
  const operator = await attach(engine, { leaving: "ends-rehearsal" });
  expect(operator.reads()).toMatch(/F find S sources L log.*\? help q end rehearsal/);
  engine.status = aStatus({ lastIncidentId: 12 });
  await operator.change();
  for (const tab of "1234578") {
    await operator.press(tab);
    expect(operator.reads()).toContain("1 Live 2 Bets 3 Sweeps 4 Standings 5 Markets 6 Incidents (12) 7 Rules 8 Cost");
  }
});
