import { expect, test } from "vitest";
import type { Incident } from "../../../src/contract/records.js";
import { partWords } from "../../../src/record/codes/play-incidents.js";
import { auditSubjects } from "../../../src/record/ledger/subjects.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aLiveRound, aMarket, anIncident, aRound, nowMs } from "../records.js";

const date = "2026-10-12";
const [round, sweep] = [
  { name: "round", roundId: 3 },
  { name: "sweep", date },
];
const market = { name: "market", conditionId: "7" };
const text = { name: "text" };

async function enterOnFirstRow(prepare: (engine: FakeEngine) => void) {
  const engine = new FakeEngine();
  engine.rounds = [aRound(3)];
  prepare(engine);
  const operator = await attach(engine);
  await operator.press("6", "enter");
  return operator;
}

test.each([
  [auditSubjects.round(3), round],
  [auditSubjects.sweep(date), sweep],
  [auditSubjects.market("7"), market],
  [partWords({ date, market_id: "7", agent: null, name: null }), market],
  [partWords({ date, market_id: null, agent: "grok", name: "Grok" }), sweep],
  ["transcripts/3/grok.txt", round],
  [`transcripts/sweep/${date}/grok.txt`, sweep],
  ["rounds_per_day: 3 → 5", text],
])("the audit line on %s leads to what it names", async (subject, route) => {
  const operator = await enterOnFirstRow((engine) => {
    engine.audit = [{ id: 1, atMs: nowMs, actor: "operator", action: "void", subject, reason: null }];
  });
  expect(operator.route()).toMatchObject(route);
});

test.each<[Partial<Incident>, object]>([
  [{ roundId: 3 }, round],
  [{ code: "sweep_runs_lost", params: { date } }, sweep],
  [{ code: "result_corrected", params: { market_id: "7", round_id: null } }, market],
  [{ code: "sweep_without_markets", params: { date } }, text],
])("an incident with %j leads to what it names, and can be read in full", async (changes, route) => {
  const operator = await enterOnFirstRow((engine) => {
    engine.incidents = [anIncident(1, { ...changes, closedAtMs: nowMs, evidence: 'HTTP "401\\n\\nSign in\nagain' })];
  });
  expect(operator.route()).toMatchObject(route);
  await operator.press("esc", "i");
  expect(operator.reads()).toMatch(
    /Remedy Log in again.*\n What happened .*\n Evidence HTTP "401 ?\n Sign in ?\n again/,
  );
});

test.each([
  [
    { kind: "sweep-run", runId: 9001, date },
    { name: "run", runId: 9001, play: { date } },
  ],
  [
    { kind: "sources", agent: "grok", runId: 9001 },
    { name: "sources", runId: 9001 },
  ],
  [
    { kind: "agent", agent: "grok" },
    { name: "agent", agent: "grok" },
  ],
  [{ kind: "cost" }, { name: "Cost" }],
] as const)("a warning about %j leads there", async (about, route) => {
  const operator = await enterOnFirstRow((engine) => {
    engine.status.warnings = [{ key: "some", severity: "warning", title: "Look", detail: "Here.", about }];
  });
  expect(operator.route()).toMatchObject(route);
});

test("a round on the overview leads to its market", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(3)];
  const operator = await attach(engine);
  await operator.press("G");
  expect(operator.reads()).toContain("m market");
  await operator.press("m");
  expect(operator.route()).toEqual({ name: "market", conditionId: aMarket().conditionId });
});

test("a run's failure is shown without the escapes of the JSON that it quotes", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine, { size: [160, 45] });
  engine.play(aLiveRound(1, [{ failure: { cause: "login", detail: '"expired\\n\\nSign in"', resetsAtMs: null } }]));
  expect(operator.reads()).toContain('login: "expired Sign in"');
});
