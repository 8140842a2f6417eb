import stringWidth from "string-width";
import { expect, test } from "vitest";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aBet, aLiveRound, aLiveSweep, aMarket, aRound, aStatus } from "../records.js";

test("a pane gives its run's state, model, bet and time since last output, under a countdown", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(41)];
  const operator = await attach(engine, { size: [160, 45] });
  engine.play(aLiveRound(42, [{}, { bet: aBet }, { modelSwitched: true, reportedModel: "gemini-mini" }]));
  engine.say(420, "search owls injuries", "tool");
  engine.say(422, "HTTP 500 (3)", "retry");
  await operator.wait(2000);

  const screen = operator.reads();
  expect(screen).toMatch(/#42 Owls vs. Foxes Owls 62¢ · Foxes 38¢ sports .* 3:10 left/);
  expect(screen).toContain("Claude researching");
  expect(screen).toContain("▸ search owls injuries");
  expect(screen).toContain("claude-1 · 0:05 ago");
  expect(screen).toContain("Codex BET Owls 63¢ at 1:31");
  expect(screen).toContain("Gemini retrying: HTTP 500 (3)");
  expect(screen).toContain("SWITCHED to gemini-mini from gemini-1");
  expect(screen).toContain("Grok silent for 1:50");
  expect(screen).toContain("Pending 1 #41 Owls vs. Foxes 3 Owls open, closes in 2h 30m");
});

test.each<[number, number]>([
  [80, 24],
  [81, 25],
  [100, 30],
  [132, 37],
  [160, 45],
  [250, 70],
])("twelve sandboxes and a sweep fit %i×%i, with wide characters", async (width, height) => {
  const engine = new FakeEngine();
  engine.status = aStatus({ paused: true });
  const operator = await attach(engine, { size: [width, height] });
  const market = aMarket({ question: "東京の最高気温は25度を超えるか 🌞 ".repeat(9) });
  const plays = [aLiveRound(1, [], market), aLiveRound(2), aLiveRound(3), aLiveSweep()];
  engine.play(...plays);
  for (const { runId } of plays.flatMap(({ runs }) => runs)) engine.say(runId, "x東京👩‍🔬\u200b".repeat(40));

  const lines = operator.screen().split("\n");
  expect(lines).toHaveLength(height);
  expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
  expect(lines.filter((line) => /^[│┃]/.test(line) && stringWidth(line) !== width)).toEqual([]);
  expect(operator.screen().match(/thinking/g)).toHaveLength(16);
  expect(operator.screen().match(/ left/g)).toHaveLength(4);
});

test("plays that cannot fit are counted, and reached by moving", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.play(...[1, 2, 3, 4, 5, 6].map((id) => aLiveRound(id)));
  expect(operator.screen()).toContain("↕ 2 more");
  expect(operator.screen()).not.toContain("#6");
  await operator.press("G");
  expect(operator.screen()).toContain("#6");
});

test("a finished play stays for a moment, then the console says what comes next", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.play(aLiveRound(42, [{ bet: aBet, state: "done" }]));
  engine.play();
  await operator.wait(3000);
  expect(operator.reads()).toContain("Claude BET Owls");
  expect(operator.screen()).not.toContain("left");
  await operator.wait(4000);
  expect(operator.reads()).toContain("Next round in 21m · the next slot opens at 14:24");
});

test("a failing self-check shows its cause and remedy while nothing runs", async () => {
  const engine = new FakeEngine();
  const check = {
    name: "grok",
    ok: false,
    cause: "login",
    detail: "HTTP 401",
    remedy: "Log in.",
    resetsAtMs: null,
  } as const;
  const { nowMs } = engine.status;
  engine.status.selfCheck = { ok: false, atMs: nowMs, retryAtMs: nowMs + 120_000, checks: [check] };
  const screen = (await attach(engine)).reads();
  expect(screen).toContain("check FAILED");
  expect(screen).toContain("next try in 2m");
  expect(screen).toContain("grok HTTP 401 · Log in.");
});

test("no escape or control sequence from an agent or a market reaches the frame", async () => {
  const hostile = "a\x1b]52;c;aGk=\x07\x1b[2J\x1b[41m\r\b\u202eb";
  const engine = new FakeEngine();
  const market = aMarket({ question: hostile, outcomes: [hostile, "No"], category: hostile });
  engine.rounds = [aRound(42, { market })];
  const operator = await attach(engine);
  engine.play(aLiveRound(42, [{ reportedModel: hostile, bet: { ...aBet, outcome: hostile } }], market));
  engine.say(420, hostile);
  engine.say(421, JSON.stringify({ hostile }), "retry");
  for (const key of ["1", "enter", "2", "enter", "v"]) {
    await operator.press(key);
    expect(operator.screen()).toContain("a b");
    for (const sequence of ["]52", "[2J", "[41m", "\x07", "\r", "\b", "\u202e"]) {
      expect(operator.styled()).not.toContain(sequence);
    }
  }
});

test("a crash, a choice not to bet and a timeout each look different", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { size: [160, 45] });
  engine.play(
    aLiveRound(
      1,
      [3, 0, null].map((exitCode) => ({ state: "forfeit", exitCode })),
    ),
  );
  expect(operator.reads()).toMatch(/Claude crashed with exit 3.*Codex chose not to bet.*Gemini forfeit/s);
});

test("a round that is voided after everyone else has bet says so, and offers neither v nor u", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  const hasBet = { state: "done", bet: aBet } as const;
  engine.play(aLiveRound(1, [hasBet, hasBet, hasBet, { state: "infra" }]));
  expect(operator.reads()).toContain("v void");
  engine.rounds = [aRound(1, { state: "void", void: { cause: "login", reason: "expired", atMs: 0 } })];
  await operator.change();
  engine.play();
  expect(operator.reads()).toMatch(/#1 Owls vs. Foxes.* void\n/);
  expect(operator.reads()).not.toMatch(/v void|unvoid/);
});

test("a finished run of a sweep shows its forecasts, the furthest from the crowd first", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { size: [160, 45] });
  const sweep = aLiveSweep();
  sweep.runs[0] = { ...sweep.runs[0], state: "done", forecasts: 2 };
  engine.play(sweep);
  await operator.wait(0);
  expect(operator.reads()).toMatch(/75% 38% No Will it snow\?.*\n. 70% 60% Owls Owls vs. Foxes/);
});

test.each<[number, number]>([
  [80, 24],
  [160, 45],
])("at %i by %i, a pane's traffic tells a silent run from one that is cut off", async (columns, rows) => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { size: [columns, rows] });
  const moved = (lastTrafficMs) => ({
    resources: {
      cpuMs: 0,
      cpuWaitMs: 0,
      traffic: { sentBytes: 12_000, receivedBytes: 1_400_000, loopbackBytes: 0, lastTrafficMs },
    },
  });
  engine.play(aLiveRound(42, [moved(108_000), moved(68_000)]));
  await operator.wait(2000);
  expect(operator.reads().match(/↑12 kB ↓1.4 MB( quiet \d:\d+)?/g)).toEqual([
    "↑12 kB ↓1.4 MB",
    "↑12 kB ↓1.4 MB quiet 0:42",
  ]);
});

test("a call wraps while its pane has rows to spare, and takes one row once the pane is full", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  const round = aLiveRound(42);
  engine.play({ ...round, runs: round.runs.slice(0, 2) });
  const call = () => {
    engine.say(420, "$ curl -s https://scores.example.net/form/owls", "tool");
    engine.say(420, "[1,2]", "tool-result");
  };
  call();
  await operator.wait(0);
  expect(operator.reads()).toMatch(/scores.example.net\/ .*\n. form\/owls 5 B/);
  for (let count = 0; count < 20; count++) call();
  await operator.wait(0);
  expect(operator.reads()).not.toContain("form/owls");
});

test("a run that has just printed is not called quiet", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  const traffic = { sentBytes: 1, receivedBytes: 1, loopbackBytes: 0, lastTrafficMs: 100_000 };
  engine.play(aLiveRound(42, [{ resources: { cpuMs: 0, cpuWaitMs: 0, traffic } }]));
  await operator.wait(2000);
  expect(operator.reads()).toContain("quiet 0:10");
  engine.say(420, "Back again.", "text", 110_000);
  await operator.wait(0);
  expect(operator.reads()).not.toContain("quiet");
});

test("a finished pane with rows to spare shows its questions whole", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  const sweep = aLiveSweep();
  engine.play({ ...sweep, runs: [{ ...sweep.runs[0], state: "done", forecasts: 2 }, sweep.runs[1]] });
  await operator.wait(0);
  expect(operator.reads()).toContain("Owls vs. Foxes");
});

test("the hint for Enter says whether it folds or unfolds", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.play(aLiveRound(42));
  engine.say(420, "search owls", "tool");
  await operator.press("enter");
  expect(operator.reads()).toContain("enter unfold");
  await operator.press("Z");
  expect(operator.reads()).toContain("enter fold");
});
