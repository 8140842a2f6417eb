import { expect, test, vi } from "vitest";
import { brierScore } from "../../../src/contract/counting.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aCandidate, anIncident, aResolvedRound, aRound, aSweep, nowMs, sealHash } from "../records.js";

test("Bets gives each pending bet's pick, price, cost and payout, and opens rationales and transcripts", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(2), aResolvedRound(1)];
  const operator = await attach(engine);
  await operator.press("2");
  expect(operator.reads()).toContain("Claude Owls 63¢ → ? no price pays 158.73");
  expect(operator.reads()).toContain("Grok forfeit: out of time");
  expect(operator.reads()).toContain("#1 Owls vs. Foxes resolved: Owls");

  await operator.press("G", "enter");
  expect(operator.reads()).toContain("won +58.73");
  expect(operator.reads()).toContain("Two starters are out, which the price misses.");
  expect(operator.reads()).toContain("tokens 12.3K in, 950 out · cost $0.42");
  expect(operator.reads()).toContain("tokens unknown · cost unknown");

  await operator.press("enter");
  expect(operator.reads()).toContain("prompt│ Pick one.\n 0:05 run 10 spoke");
  await operator.press("right");
  expect(operator.reads()).toContain("run 11 spoke");
});

test("an open run's transcript is withdrawn once a reason is confirmed", async () => {
  const engine = Object.assign(new FakeEngine(), { rounds: [aResolvedRound(1)] });
  const operator = await attach(engine);
  await operator.press("2", "enter", "enter", "W", "enter");
  expect(operator.reads()).toMatch(/Withdraw the transcript of run 10.*Git history.*Reason is needed/s);
  await operator.type("A key");
  await operator.press("enter");
  expect(engine.actions).toEqual([["withdraw", { run: 10, reason: "A key" }]]);
});

test("Bets names each resolution status", async () => {
  const engine = new FakeEngine();
  const states = ["open", "waiting", "disputed", "overdue"] as const;
  engine.rounds = [
    ...states.map((state, index) => aRound(index + 2, { status: { state, result: null } })),
    aRound(1, { state: "void", void: { cause: "login", reason: "expired", atMs: nowMs } }),
  ];
  const operator = await attach(engine, { size: [160, 45] });
  await operator.press("2");
  for (const status of ["open, closes in 2h 30m", "closed, awaiting result", "disputed", "overdue", "void (login)"]) {
    expect(operator.screen()).toContain(status);
  }
});

test("Sweeps gives coverage, seal and publication, and opens the forecasts beside the crowd's", async () => {
  const engine = new FakeEngine();
  engine.sweeps = [aSweep()];
  const operator = await attach(engine);
  await operator.press("3");
  // Five of the six forecasts that were offered. The lost run is not held against anyone.
  expect(operator.reads()).toContain("2026-10-20 2/2 1/2 2/2 infra 83% 0/2 sealed 012345");
  await operator.press("y");
  expect(operator.host.copy).toHaveBeenCalledWith(sealHash);

  await operator.press("enter", "G");
  // Prices of 66¢ and 44¢ add up to more than 1.
  expect(operator.reads()).toContain("Owls vs. Foxes Owls 60% 70% 70% 25% –");
  expect(operator.reads()).toContain("Codex missed: adds up to 1.4");
});

test("a sweep tells a duel's old side from its contestant", async () => {
  const engine = new FakeEngine();
  const sweep = aSweep();
  sweep.runs = [sweep.runs[0], { ...sweep.runs[2], agent: "duel1-old", name: "Claude", requestedModel: "claude-0" }];
  engine.sweeps = [sweep];
  vi.spyOn(engine.operations, "sweep").mockResolvedValue(sweep);
  const operator = await attach(engine, { size: [120, 30] });
  await operator.press("3");
  expect(operator.reads()).toContain("Claude 2/2 · claude-0 2/2");
  await operator.press("enter");
  expect(operator.reads()).toMatch(/Crowd Claude claude-0 .*\n.*60% 70% 25%/);
});

test("Standings draws intervals around zero, and gives verdicts, betting, usage and named curves", async () => {
  const operator = await attach(new FakeEngine(), { size: [160, 45] });
  await operator.press("4");
  const screen = operator.reads();
  expect(screen).toMatch(/Claude 1–3 0.180 100% ├─+●─+┤ │ better \(unconfirmed\) 81 -0.0200/);
  expect(screen).toMatch(/Codex 1–4 0.196 100% ├─+●─*┼─+┤ inconclusive/);
  expect(screen).toMatch(/Grok 2–4 0.230 100% │ ├─+●─+┤ worse \(confirmed\)/);
  expect(screen).toContain("Claude vs Codex -0.0160 too close to call in 19 sweeps -0.0400 to +0.0080");
  expect(screen).toContain("Claude vs Grok -0.0500 Claude beats Grok confirmed now -0.0800 to -0.0200");
  expect(screen).toContain("Grok: 30 lost to infrastructure");
  expect(screen).toContain("1 Claude +300.00 20 11 8 1 0 +15.0%");
  expect(screen.match(/[\u2801-\u28ff] Gemini/g)?.length).toBeGreaterThan(0);
  expect(screen).toContain("Difference from the crowd");
  await operator.press("G");
  expect(operator.reads()).toContain("Codex 31 4.1M 82K ≥ $61.50 2");
  expect(operator.reads()).toContain("Grok 31 unknown unknown unknown 0");
});

test("the longest verdicts and exit reasons fit 80 columns", async () => {
  const engine = new FakeEngine();
  engine.standings.forecasts[1].rankRange = [10, 12];
  engine.rounds = [aRound(1, { status: { state: "waiting", result: null } })];
  engine.rounds[0].entries[2] = { ...engine.rounds[0].entries[3], exitReason: "infra", modelSwitched: true };
  const operator = await attach(engine);
  await operator.press("4");
  expect(operator.reads()).toMatch(/Claude 1–3 0.180 100% .* better \(unconfirmed\)/);
  expect(operator.screen()).not.toContain("…");
  await operator.press("2");
  expect(operator.reads()).toContain("stopped, not at fault SWITCHED");
  expect(operator.screen()).not.toContain("…");
});

test("Standings gives a contestant's models apart once it has had two, and each duel's result", async () => {
  const engine = new FakeEngine();
  const [claude, , , grok] = engine.standings.forecasts;
  const duel = { id: 1, agent: "grok", name: "Grok", oldModel: "grok-1", newModel: "grok-2", date: "2026-10-19" };
  const byModel = (...rows) => rows.map(([standing, model]) => ({ ...standing, model }));
  engine.standings = { ...engine.standings, forecastsByModel: byModel([claude, "claude-1"], [grok, "grok-1"]) };
  const operator = await attach(engine, { size: [100, 30] });
  await operator.press("4", "G");
  expect(operator.reads()).not.toMatch(/By model|Duels/);

  engine.standings = {
    ...engine.standings,
    forecastsByModel: byModel([grok, "grok-1"], [{ ...claude, agent: "grok", name: "Grok", n: 30 }, "grok-2"]),
    duels: [
      { ...duel, result: { n: 30, oldBrier: 0.25, newBrier: 0.125, newVsOld: claude.vsCrowd } },
      { ...duel, id: 2, result: { n: 0, oldBrier: null, newBrier: null, newVsOld: null } },
      { ...duel, id: 3, date: null, result: null },
    ],
  };
  await operator.change();
  await operator.press("G");
  const screen = operator.reads();
  expect(screen).toContain("Grok grok-1 0.230 81 100% worse (confirmed)");
  expect(screen).toContain("Grok grok-2 0.180 30 100% better (unconfirmed)");
  expect(screen).toContain("Grok grok-2 0.125 grok-1 0.250 30 better (unconfirmed) 2026-10-19");
  expect(screen).toContain("Grok grok-2 – grok-1 – 0 nothing to score 2026-10-19");
  expect(screen).toContain("Grok grok-2 – grok-1 – – not yet scored the next");
});

test("Markets keeps the order of play, and says which rule each other market fails", async () => {
  const engine = new FakeEngine();
  engine.markets = [
    aCandidate({ id: "9" }),
    aCandidate({ id: "3", eventPlayedToday: true }),
    aCandidate({ id: "5", eligible: false, reasons: ["subject"], subjectWords: ["war"] }),
  ];
  const operator = await attach(engine);
  await operator.press("5", "G");
  expect(operator.reads()).toMatch(/9 Owls vs. Foxes yes in.*\n 3 Owls vs. Foxes yes, but last/);
  expect(operator.reads()).toContain("5 Owls vs. Foxes no: subject (war)");
  expect(operator.reads()).toContain("it is about death, violence or disaster (war)");
});

test("a venue that fails is named, and tried again", async () => {
  const engine = new FakeEngine();
  engine.markets = [aCandidate()];
  vi.spyOn(engine.operations, "markets").mockRejectedValueOnce(new Error("The venue timed out."));
  const operator = await attach(engine);
  await operator.press("5");
  expect(operator.screen()).toContain("The venue timed out.");
  await operator.wait(10_000);
  expect(operator.screen()).toContain("Owls vs. Foxes");
});

test("Incidents puts open ones first, with their evidence, above the audit log", async () => {
  const engine = new FakeEngine();
  engine.status.openIncidents = [anIncident(1)];
  engine.incidents = [anIncident(2, { title: "A day was missed", closedAtMs: nowMs }), anIncident(1)];
  engine.audit = [{ id: 1, atMs: nowMs, actor: "operator", action: "void", subject: "round 7", reason: "bad book" }];
  const operator = await attach(engine);
  await operator.press("6");
  expect(operator.selected()).toContain("Grok cannot log in");
  expect(operator.reads()).toContain("Evidence HTTP 401");
  await operator.press("right", "right");
  expect(operator.selected()).toMatch(/operator +void +round 7 · bad book/);
});

test("Rules gives the values in force, what differs from the methodology, seasons and the changelog", async () => {
  const engine = new FakeEngine();
  engine.rules = {
    ...engine.rules,
    rules: { ...engine.rules.rules, stake: 50 },
    pendingAmendments: ["stake: 50 → 200"],
  };
  const operator = await attach(engine, { size: [160, 45] });
  await operator.press("7");
  for (const text of [
    "stake: 50 → 200",
    "stake 50 *",
    "stake is 100 in methodology 1.0",
    "Season 1 from 2026-10-09 now",
  ]) {
    expect(operator.reads()).toContain(text);
  }
  expect(operator.reads()).toContain("2026-10-09 The sweep became the main metric.");
});

test("a sweep gives each forecast the score that the statistics give it, and none on a void market", async () => {
  const sweep = aSweep();
  const result = { payoutsMicros: [1_000_000, 0], winner: "Owls", resolvedAtMs: nowMs + 1 };
  sweep.markets[0].status = { state: "resolved", result };
  sweep.markets[1].status = { state: "resolved", result: { ...result, winner: "Yes" } };
  sweep.markets[1].void = { reason: "Ambiguous.", atMs: nowMs };
  const operator = await attach(Object.assign(new FakeEngine(), { sweeps: [sweep] }), { size: [120, 40] });
  await operator.press("3", "enter");
  const scores = [0.6, 0.7, 0.7, 0.25].map((p) => brierScore([p, 1 - p], 0).toFixed(3));
  expect(operator.reads()).toMatch(new RegExp(`Scores 1 .*\\n.*\\n Owls vs. Foxes Owls ${scores.join(" ")} –`));
  expect(operator.reads()).toContain("Claude 2/2 Brier 0.090");
});

test("Standings on the first day says what it waits for, and draws no empty plot", async () => {
  const engine = new FakeEngine();
  const { standings } = engine;
  Object.assign(standings, { marketsResolved: 0, marketsOpen: 30, roundsCounted: 0 });
  for (const row of standings.forecasts) row.diffSeries = [];
  for (const row of [...standings.betting, standings.crowdBetting]) row.profitSeries = [[nowMs, 0]];
  const operator = await attach(engine, { size: [160, 45] });
  await operator.press("4");
  expect(operator.reads()).toContain("Scores appear as markets resolve, and 30 swept markets are open.");
  expect(operator.reads()).not.toMatch(/running mean|in tokens/);
});

test("Standings marks a retired contestant", async () => {
  const engine = new FakeEngine();
  engine.standings.retired = ["codex"];
  const operator = await attach(engine, { size: [120, 40] });
  await operator.press("4");
  expect(operator.reads()).toContain("2 Codex (retired) +110.00");
});
