// Each phrase is written out here, and must appear both in a command's output and on the console, for the same record.
import { expect, test, vi } from "vitest";
import { describeIncidents } from "../../src/cli/describe/incidents.js";
import { describeMarkets } from "../../src/cli/describe/markets.js";
import { describeRound } from "../../src/cli/describe/rounds.js";
import { describeStandings } from "../../src/cli/describe/standings.js";
import { describeStatus } from "../../src/cli/describe/status.js";
import { describeSweep } from "../../src/cli/describe/sweeps.js";
import { digestText } from "../../src/text/digest.js";
import { FakeEngine } from "../ui/fake-engine.js";
import { attach } from "../ui/operator.js";
import {
  aBet,
  aCandidate,
  aDigest,
  anIncident,
  aResolvedRound,
  aRound,
  aStatus,
  aSweep,
  nowMs,
} from "../ui/records.js";

async function expectBothToSay(engine: FakeEngine, keys: string[], printed: string, phrases: string[]) {
  const operator = await attach(engine, { size: [180, 70] });
  await operator.press(...keys);
  const [screen, output] = [operator.reads(), printed.replace(/ +/g, " ")];
  const missingFrom = (text: string) => phrases.filter((phrase) => !text.includes(phrase));
  expect({ command: missingFrom(output), console: missingFrom(screen) }).toEqual({ command: [], console: [] });
}

test("a round: a price under a cent, a 50/50 result, forfeits and a switched model", async () => {
  const [first, second, third, fourth] = aResolvedRound(1).entries;
  const round = aResolvedRound(1, {
    status: { state: "resolved", result: { payoutsMicros: [500_000, 500_000], winner: null, resolvedAtMs: nowMs } },
    entries: [
      {
        ...first,
        // 100 tokens for 25,000 shares, each of which pays a half.
        bet: { ...aBet, sharesMicros: 25_000_000_000 },
        score: { payoutMicros: 12_500_000_000, profitMicros: 12_400_000_000, won: null },
      },
      { ...second, reportedModel: "codex-0", modelSwitched: true },
      { ...third, bet: null, score: fourth.score, exitReason: "crash", reportedModel: null },
      fourth,
    ],
  });
  await expectBothToSay(Object.assign(new FakeEngine(), { rounds: [round] }), ["2", "enter"], describeRound(round), [
    "Owls 0.4¢",
    "resolved: 50/50",
    "push +12400.00",
    "won +58.73",
    "70% sure at 1:31",
    "Owls 62¢ · Foxes 38¢",
    "stake 100.00",
    "forfeit: ended early",
    "forfeit: out of time",
    "SWITCHED to codex-0 from codex-1",
    "gemini-1 (not reported)",
    "CLI 2.1.0 · tokens 12.3K in, 950 out · cost $0.42",
  ]);
});

test("a void round, and the failure that stopped it", async () => {
  const failure = { cause: "usage-limit", detail: "HTTP 429", resetsAtMs: Date.parse("2026-10-21T00:00:00Z") };
  const round = aRound(1, {
    state: "void",
    void: { cause: "usage-limit", reason: "A limit was reached.", atMs: nowMs },
    entries: [{ ...aRound(1).entries[3], exitReason: "infra", failure }],
  });
  await expectBothToSay(Object.assign(new FakeEngine(), { rounds: [round] }), ["2", "enter"], describeRound(round), [
    "void (usage-limit)",
    "stopped, not at fault",
    "usage-limit: HTTP 429 (resets 2026-10-21 00:00 UTC)",
  ]);
});

test("a sweep: its state, a miss, a lost run and a duel's old side", async () => {
  const engine = Object.assign(new FakeEngine(), { sweeps: [aSweep()] });
  const sweep = aSweep();
  sweep.markets[1].status = { state: "waiting", result: null };
  sweep.runs[2] = { ...sweep.runs[2], agent: "duel1-old", name: "Claude", requestedModel: "claude-0", timedOut: true };
  vi.spyOn(engine.operations, "sweep").mockResolvedValue(sweep);
  await expectBothToSay(engine, ["3", "enter"], describeSweep(sweep), [
    "sealed",
    "Question Chance of Crowd Claude Codex claude-0 Grok State",
    "Owls vs. Foxes Owls 60% 70% 70% 25% – open",
    "Will it snow? Yes 62% 25% missed 25% – closed, awaiting result",
    "out of time",
    "lost to infrastructure · login: HTTP 401",
  ]);
});

test("the standings: heads, verdicts, and differences to four decimals", async () => {
  const engine = new FakeEngine();
  await expectBothToSay(engine, ["4"], describeStandings(engine.standings), [
    "11 sweeps · 81 markets resolved, 40 open · lower is better",
    ...["Answered", "Distance from crowd Verdict at this rate Early sign", "Won Lost Pushed Forfeits", "ROI"],
    "-0.0040",
    "4.0 pts: own views in 40 sweeps no closing prices",
    "too close to call in 19 sweeps",
    "better (unconfirmed)",
    "worse (confirmed)",
    "30 lost to infrastructure",
    "The Crowd 0.200",
    "+15.0%",
    "Codex 31 4.1M 82K ≥ $61.50 2",
  ]);
});

test("the standings: what the operator voided, and the order without that", async () => {
  const engine = new FakeEngine();
  const [claude, codex, ...others] = engine.standings.forecasts;
  const operatorVoids = { sweeps: 24, markets: 1, excuses: 2 };
  Object.assign(engine.standings, { operatorVoids, orderWithoutVoids: [codex, claude, ...others] });
  engine.standings.roundsVoidedByOperator = 3;
  await expectBothToSay(engine, ["4"], describeStandings(engine.standings), [
    "The operator voided 24 sweeps and 1 market, and excused 2 runs. Without that, the order is Codex, Claude, Gemini, Grok.",
    "The operator voided 3 rounds, which this table leaves out.",
  ]);
});

test("markets: eligibility and volume", async () => {
  const markets = [
    aCandidate({ id: "3", eventPlayedToday: true, volume24h: 0.4 }),
    aCandidate({ id: "5", eligible: false, reasons: ["too-soon", "subject"], subjectWords: ["war"] }),
  ];
  await expectBothToSay(Object.assign(new FakeEngine(), { markets }), ["5"], describeMarkets(markets), [
    "yes, but last",
    "its event had a round today",
    "no: too-soon, subject (war)",
    " 0 ",
    " 1.2K ",
  ]);
});

test("the status: the season, what comes next and a failed self-check", async () => {
  const check = { name: "grok", ok: false, cause: "login", detail: "HTTP 401", remedy: null, resetsAtMs: null };
  const selfCheck = { ok: false, atMs: nowMs - 300_000, checks: [check], retryAtMs: nowMs + 120_000 };
  const status = aStatus({ season: null, selfCheck });
  await expectBothToSay(Object.assign(new FakeEngine(), { status }), [], describeStatus(status), [
    "pre-season",
    "3/5",
    "Next round in 21m · the next slot opens at 14:24",
    "Self-check FAILED for grok · 5m ago · next try in 2m",
  ]);
});

test("an open incident", async () => {
  const incidents = [anIncident(1)];
  const engine = Object.assign(new FakeEngine(), { incidents, status: aStatus({ openIncidents: incidents }) });
  await expectBothToSay(engine, ["6"], describeIncidents(incidents), [
    "Opened (UTC)",
    "Cause Title What happened",
    "What happened The self-check failed.",
    "Evidence HTTP 401",
    "Remedy Log in again.",
  ]);
});

test("the standings: former names, and scores that mix models", async () => {
  const engine = new FakeEngine();
  const { forecasts, betting } = engine.standings;
  const played = (old: number, next: number) => [
    { model: "old-1", n: old },
    { model: "next-1", n: next },
  ];
  forecasts[0].models = played(60, 21);
  betting[0].models = played(3, 2);
  engine.standings.renamed = [{ agent: "claude", name: "Claude", formerNames: ["Ann", "Anna"] }];
  await expectBothToSay(engine, ["4"], describeStandings(engine.standings), [
    "Claude was formerly Ann and Anna.",
    "The models behind the scores are Claude: old-1 (60), next-1 (21)",
    `The models behind the scores are ${betting[0].name}: old-1 (3), next-1 (2)`,
  ]);
});

test("the digest and the overview name the models that earned a score", async () => {
  const engine = Object.assign(new FakeEngine(), { digest: aDigest() });
  const { status, digest, standings } = engine;
  for (const row of [standings.forecasts[0], ...standings.betting]) row.models = [{ model: "old-1", n: 2 }];
  standings.forecasts[0].models.push({ model: "next-1", n: 1 });
  expect(digestText({ status, digest, standings })).toContain("by old-1 and next-1");
  const operator = await attach(engine, { size: [220, 70] });
  expect(operator.reads()).toContain("old-1, next-1 · now claude-1");
});
