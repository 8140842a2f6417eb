import { expect, test, vi } from "vitest";
import { Refusal } from "../../../src/contract/failure.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aCandidate, aLiveRound, anIncident, aResolvedRound, aRound, aStatus, aSweep, nowMs } from "../records.js";

async function voiding(round = aResolvedRound(7)) {
  const engine = new FakeEngine();
  engine.rounds = [round];
  const operator = await attach(engine);
  await operator.press("2", "v");
  return { engine, operator };
}

test("the void dialog shows the round, the evidence and the change in the standings, and warns of a known result", async () => {
  const round = aResolvedRound(7);
  Object.assign(round.entries[3] ?? {}, { failure: { cause: "usage-limit", detail: "HTTP 429", resetsAtMs: null } });
  const screen = (await voiding(round)).operator.reads();
  expect(screen).toContain("Void round 7");
  expect(screen).toContain("The result is known.");
  expect(screen).toContain("Grok usage-limit: HTTP 429");
  expect(screen).toContain("Grok +300.00 +241.27 -58.73 1 → 2");
});

test.each([
  ["a sweep", [], {}, "The sweep of 2026-10-20. It is in nobody's score."],
  ["a run with a miss", ["enter", "j"], { agent: "codex" }, "Its misses count as lost"],
  ["a market", ["enter", "right"], { market: aSweep().markets[0].market.conditionId }, "Void a market"],
])("the void of %s shows its effect, and warns of a known result", async (_, keys, part, words) => {
  const engine = Object.assign(new FakeEngine(), { sweeps: [aSweep()] });
  const operator = await attach(engine);
  await operator.press("3", ...keys, "v");
  expect(operator.reads()).toContain(words);
  expect(operator.reads()).toContain("The result is known.");
  expect(operator.reads()).toContain("Codex -0.0200 → +0.0012 90% → 100% 1 → 2");
  expect(operator.reads()).toContain("Codex no longer beats Grok.");
  await operator.type("spoiled");
  await operator.press("enter");
  expect(engine.actions).toEqual([["voidSweep", { date: "2026-10-20", ...part, reason: "spoiled" }]]);
});

test("a void sweep offers only its reversal, and a run with no miss nothing", async () => {
  const engine = Object.assign(new FakeEngine(), {
    sweeps: [{ ...aSweep(), void: { reason: "Spoiled.", atMs: nowMs } }],
  });
  const operator = await attach(engine);
  await operator.press("3", "enter", "v");
  expect(operator.screen()).not.toContain("Reason");
  await operator.press("esc", "v");
  expect(operator.screen()).not.toContain("Reason");
  await operator.press("u", "x", "enter");
  expect(engine.actions).toEqual([["unvoidSweep", { date: "2026-10-20", reason: "x" }]]);
});

test("a void needs a reason, and stays on its round while others arrive", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(7, { state: "running" })];
  const operator = await attach(engine);
  engine.play(aLiveRound(7));
  engine.say(72, "HTTP 500 (3)", "retry");
  await operator.press("v", " ", "enter");
  expect(operator.reads()).toContain("Gemini retry: HTTP 500 (3)");
  expect(operator.screen()).toContain("Reason is needed.");
  expect(operator.screen()).not.toContain("The result is known.");

  engine.play(aLiveRound(8));
  await operator.change();
  await operator.type("quota 👩‍🔬");
  await operator.press("backspace", "enter");
  expect(engine.actions).toEqual([["voidRound", { roundId: 7, reason: "quota" }]]);
  expect(operator.screen()).toContain("Round 7 is void.");
});

test("a void cannot be confirmed before its consequences are on screen", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aResolvedRound(7)];
  vi.spyOn(engine.operations, "previewVoid").mockReturnValue(new Promise(() => {}));
  const operator = await attach(engine);
  await operator.press("2", "v", "x", "enter");
  expect(engine.actions).toEqual([]);
});

test("a refusal is shown in the dialog, which keeps what was typed", async () => {
  const { engine, operator } = await voiding();
  vi.spyOn(engine.operations, "voidRound").mockRejectedValue(new Refusal("Round 7 is already void."));
  await operator.type("why");
  await operator.press("enter");
  expect(operator.reads()).toMatch(/Reason why█.*\n.*Round 7 is already void./);
});

test("a second Enter does not act twice", async () => {
  const { engine, operator } = await voiding();
  const voidRound = vi.spyOn(engine.operations, "voidRound").mockReturnValue(new Promise(() => {}));
  await operator.press("x", "enter", "enter");
  expect(voidRound).toHaveBeenCalledOnce();
});

test.each([
  ["a marked paste", ["\x1b[200~vbad\rp\rq\x1b[201~"]],
  ["a marked paste in pieces", ["\x1b[20", "0~", "v", "x", "\r", "q", "\x1b[2", "01~"]],
  ["a paste that holds its own end marker", ["\x1b[200~\x1b[201~vx\rq\x1b[201~"]],
  ["an unmarked burst", ["vbad\rp\rq"]],
  ["a long unmarked paste", ["void p\r q\r".repeat(30)]],
])("%s neither opens a dialog, nor confirms one, nor leaves", async (_, chunks) => {
  const { engine, operator } = await voiding();
  await operator.send(...chunks);
  expect(operator.screen()).toContain("Void round 7");
  await operator.press("esc");
  await operator.send(...chunks);
  expect(operator.screen()).not.toContain("esc cancel");
  expect(engine.actions).toEqual([]);
  expect(operator.host.leave).not.toHaveBeenCalled();
});

test("a reason can be pasted, and confirmed by hand", async () => {
  const { engine, operator } = await voiding();
  await operator.send("\x1b[200~login\r\nexpired\x1b[31m\n\x1b[201~");
  await operator.press("enter");
  expect(engine.actions).toEqual([["voidRound", { roundId: 7, reason: "login expired" }]]);
});

test.each([
  ["reverses a void", ["2", "u", "x"], ["unvoidRound", { roundId: 7, reason: "x" }]],
  ["voids an incident's round", ["6", "v", "x"], ["voidRound", { roundId: 6, reason: "x" }]],
  ["starts a round", ["5", "r"], ["startRound", { market: "0x7", kind: "regular", wait: false }]],
  ["summons a round", ["5", "r", "right"], ["startRound", { market: "0x7", kind: "summoned", wait: false }]],
  [
    "raises the stakes",
    ["5", "r", "right", "right"],
    ["startRound", { market: "0x7", kind: "high-stakes", wait: false }],
  ],
  ["vetoes a market", ["5", "x", "y"], ["veto", { market: "0x7", reason: "y" }]],
  ["sweeps now", ["s"], ["startSweep", { wait: false }]],
  ["queues a duel", ["d", "right", "m"], ["queueDuel", { agent: "codex", against: "m" }]],
  ["amends the rules", ["a", "x"], ["amend", { reason: "x" }]],
  ["lifts a veto", ["5", "j", "u", "y"], ["unveto", { market: "0x8", reason: "y" }]],
  ["pauses", ["p"], ["pause", { untilMs: null, reason: null }]],
  ["pauses for a time", ["p", "right", "right", "x"], ["pause", { untilMs: nowMs + 6 * 3_600_000, reason: "x" }]],
])("the operator %s, and a read-only console does not", async (_, keys, action) => {
  const engine = new FakeEngine();
  engine.markets = [aCandidate(), aCandidate({ id: "8", eligible: false, reasons: ["vetoed"] })];
  engine.rounds = [
    aRound(7, { state: "void", void: { cause: "operator", reason: "a slip", atMs: nowMs } }),
    aResolvedRound(6),
  ];
  engine.incidents = [anIncident(1, { roundId: 6 })];
  await (await attach(engine, { readOnly: true })).press(...keys, "enter");
  expect(engine.actions).toEqual([]);
  await (await attach(engine)).press(...keys, "enter");
  expect(engine.actions).toEqual([action]);
});

test("the key that pauses also resumes, and first says what starts and what that should cost", async () => {
  const engine = new FakeEngine();
  const paused = [{ name: "paused", why: "play is paused", untilMs: null }];
  Object.assign(engine.status, {
    paused: true,
    pause: { untilMs: nowMs + 3_600_000, reason: "moving house" },
    holds: { round: paused, sweep: paused },
    slots: { used: 0, open: 4, perDay: 5 },
    plan: { ...engine.status.plan, sweepUsd: 10, roundUsd: 2, dayUsd: 20 },
  });
  const operator = await attach(engine);
  await operator.press("p");
  expect(operator.reads()).toContain("PAUSED until 2026-10-20 15:02 UTC · moving house");
  expect(operator.reads()).toContain("Due at once: today's sweep and 4 rounds, for about $18.00.");
  await operator.press("enter");
  expect(engine.actions).toEqual([["resume"]]);
});

test("the dialog to amend shows what the configuration asks for now, not when the rules were last read", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  await operator.press("7", "1");
  engine.rules = { ...engine.rules, pendingAmendments: ["stake: 100 → 200"] };
  await operator.press("a");
  expect(operator.reads()).toContain("stake: 100 → 200");
});

const voidedBy = (cause, atMs) => ({
  rounds: [aRound(7, { state: "void", void: { cause, reason: "why", atMs } })],
  incidents: [anIncident(1, { roundId: 7 })],
});
const ruledOut = (reason) => ({ markets: [aCandidate({ eligible: false, reasons: [reason] })] });

test.each([
  ["u on the engine's void", voidedBy("login", nowMs), "2u"],
  ["u on a void that cut its round short", voidedBy("operator", nowMs - 1), "2u"],
  ["u on the incident of the engine's void", voidedBy("login", nowMs), "6u"],
  ["v on the incident of a void", voidedBy("operator", nowMs), "6v"],
  ["r on a market that is ruled out", ruledOut("too-soon"), "5r"],
  ["x on a vetoed market", ruledOut("vetoed"), "5x"],
  ["u on a market that is not vetoed", ruledOut("too-soon"), "5u"],
  ["s after today's sweep", { status: aStatus({ lastSeal: { date: "2026-10-20", sha256: "", atMs: nowMs } }) }, "3s"],
  ["a once the rules are frozen", { status: aStatus({ season: 2 }) }, "7a"],
])("%s is not offered, and opens nothing", async (_, records, [tab, key]) => {
  const operator = await attach(Object.assign(new FakeEngine(), records), { size: [160, 45] });
  await operator.press(tab);
  expect(operator.reads().split("\n").at(-1)).not.toContain(` ${key} `);
  await operator.press(key);
  expect(operator.reads()).not.toContain("esc cancel");
});

test("no action is offered while the engine is away", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  expect(operator.reads()).toContain("p pause");
  engine.emit({ type: "connection", connected: false });
  expect(operator.reads()).not.toContain("p pause");
});
