import { expect, test } from "vitest";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aLiveRound, aRound, aStatus, aSweep, nowMs } from "../records.js";

const closesAtMs = nowMs + 2.5 * 3_600_000;
const lastTool = { text: `fetch https://example.org/${"long/".repeat(30)}`, atMs: 41_000 };
const activity = { lastDataMs: 41_000, silentSinceMs: 95_000, lastTool };
const resources = { cpuMs: 0, cpuWaitMs: 0, traffic: null, activity };

/** An engine at which Codex's run in round 7, and then its run in a sweep, await review. */
function reviewing() {
  const [round, sweep] = [aRound(7), aSweep()];
  Object.assign(round.entries[1], { bet: null, exitReason: "timeout", resources });
  const reviewOf = (runs, play) => ({
    ...{ runId: runs[1].runId, agent: "codex", name: "Codex", closesAtMs, allowanceMs: 300_000, ...play },
    question: "Will the Owls beat the Foxes by more than two goals in the second leg of the final, after extra time?",
    turn: { detail: "codex 0.177.3 called bench as gpt-6.3-astra.", tookMs: 6200 },
    ...{ run: runs[1], rivals: runs.toSpliced(1, 1) },
  });
  const reviews = [
    reviewOf(round.entries, { roundId: 7, date: null }),
    reviewOf(sweep.runs, { roundId: null, date: sweep.date }),
  ];
  const warnings = reviews.map(({ runId }) => {
    return {
      key: `review:${runId}`,
      severity: "warning",
      title: "Review Codex",
      detail: "",
      review: { runId, closesAtMs },
    };
  });
  return Object.assign(new FakeEngine(), {
    rounds: [round],
    sweeps: [sweep],
    reviews,
    status: aStatus({ warnings, clockSkips: false }),
  });
}

test("the first screen counts down to the close, at rest and during play", async () => {
  const engine = reviewing();
  const operator = await attach(engine);
  await operator.wait(61_000);
  expect(operator.reads()).toContain("Review Codex: 2h 28m left · press e");
  engine.play(aLiveRound(8));
  await operator.wait(0);
  expect(operator.reads()).toContain("Review Codex · 2h 28m left · press e");
});

test("a new review rings the bell", async () => {
  const engine = new FakeEngine();
  const operator = await attach(engine);
  engine.status = reviewing().status;
  await operator.change();
  expect(operator.host.ring).toHaveBeenCalledOnce();
});

test("the evidence on four runs fits 80×24, with both ways out", async () => {
  const operator = await attach(reviewing());
  await operator.press("e");
  expect(operator.reads()).toMatch(/sent nothing after 0:41, and its\s+last tool ended at 1:35/);
  expect(operator.reads()).toMatch(/Codex forfeit: out of time 0:41 0:41 fetch https:.*Claude.*Gemini.*Grok/s);
  expect(operator.reads()).toMatch(/If void.*If it stands.*v void t let it stand/s);
});

test("the verdict is on the run under review, whichever row is selected, and a typed reason replaces the suggested one", async () => {
  const engine = reviewing();
  const operator = await attach(engine);
  await operator.press("e", "e", "j", "v");
  await operator.type("It hung.");
  await operator.press("enter", "e", "j", "t", "enter");
  expect(engine.actions).toEqual([
    ["voidSweep", { date: "2026-10-20", agent: "codex", reason: "It hung." }],
    ["letStand", { runId: engine.reviews[0]?.runId }],
  ]);
});

test("a read-only console shows the evidence and offers no verdict", async () => {
  const engine = reviewing();
  const operator = await attach(engine, { readOnly: true });
  await operator.press("e", "t", "v");
  expect(operator.reads()).toContain("Last data");
  expect(operator.reads()).not.toMatch(/let it stand|Void round/);
});

test("a review that was judged elsewhere says so", async () => {
  const engine = reviewing();
  const operator = await attach(engine);
  await operator.press("e");
  engine.reviews = [];
  await operator.change();
  expect(operator.reads()).toContain("no longer awaits review");
});

test("the void dialog shows a forfeit with its model's last data, and a live run's long silence", async () => {
  const engine = reviewing();
  const operator = await attach(engine);
  await operator.press("2", "v");
  expect(operator.reads()).toContain("Codex forfeit: out of time · its model sent nothing after 0:41");

  engine.rounds = [aRound(8, { state: "running" })];
  const silent = { ...resources, activity: { ...activity, lastDataMs: 1000, silentSinceMs: 1000 } };
  engine.play(aLiveRound(8, [{ resources: silent }]));
  await operator.press("esc", "1", "v");
  expect(operator.reads()).toContain("Claude its model sent nothing after 0:01");
});
