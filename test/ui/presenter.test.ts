import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { keyGroups } from "../../src/ui/keys.js";
import { Presenter } from "../../src/ui/presenter.js";
import { Session } from "../../src/ui/session.js";
import { FakeEngine } from "./fake-engine.js";
import { attach } from "./operator.js";
import { aCandidate, aLiveRound, anIncident, aResolvedRound, aRound, aStatus, aSweep } from "./records.js";

const keys = keyGroups.flatMap(({ bindings }) => bindings.flatMap((binding) => binding.keys));
const step = fc.oneof(
  { weight: 8, arbitrary: fc.record({ key: fc.constantFrom(...keys, "enter", "enter", "esc") }) },
  fc.record({ width: fc.integer({ min: 80, max: 200 }), height: fc.integer({ min: 24, max: 60 }) }),
  fc.record({ runCounts: fc.array(fc.nat(24), { maxLength: 13 }) }),
  fc.record({ records: fc.nat(30) }),
);

function fill(engine: FakeEngine, count: number) {
  const ids = Array.from({ length: count }, (_, index) => count - index);
  engine.rounds = ids.map((id) => (id % 3 === 0 ? aRound(id) : aResolvedRound(id)));
  engine.markets = ids.map((id) => aCandidate({ id: String(id), eligible: id % 2 === 0 }));
  engine.sweeps = ids.map((id) => aSweep(`2026-10-${id}`));
  engine.incidents = ids.map((id) => anIncident(id));
  engine.status = { ...engine.status, openIncidents: engine.incidents.slice(0, 2) };
}

function playsOf(runCounts: number[]) {
  return runCounts.map((length, index) => {
    const play = aLiveRound(index + 1);
    return { ...play, runs: Array.from({ length }, (_, run) => ({ ...play.runs[0], runId: index * 100 + run })) };
  });
}

test("whatever is pressed, resized or played, a frame fills the window exactly", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 60, maxLength: 60 }), async (steps) => {
      const engine = new FakeEngine();
      fill(engine, 10);
      const host = { drawSoon() {}, forgetScreen() {}, ring() {}, copy() {}, suspend() {}, leave() {} };
      const session = new Session(
        {
          operations: engine.operations,
          readOnly: false,
          banner: "word ".repeat(40),
          leaving: "keeps-running",
          sinceMs: 0,
        },
        host,
      );
      const presenter = new Presenter(session);
      engine.operations.watch((update) => session.receive(update));
      let size = { width: 80, height: 24 };
      presenter.present(size);

      for (const next of steps) {
        await new Promise(setImmediate);
        if ("key" in next) presenter.handle([{ key: next.key, burst: false }], size);
        else if ("width" in next) size = next;
        else if ("runCounts" in next) engine.play(...playsOf(next.runCounts));
        else {
          fill(engine, next.records);
          session.refresh();
        }
        const { header, body, dialog } = presenter.present(size);
        const heights = body.map((block) => ("lines" in block ? block.lines.length : (block.panes[0]?.height ?? 0)));
        expect(heights.reduce((sum, height) => sum + height, header.length + 1)).toBe(size.height);
        expect(header.length + (dialog?.lines.length ?? 0) + 3).toBeLessThanOrEqual(size.height);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("building a frame neither requests a report nor rings the bell, and presenting one does both", async () => {
  const engine = new FakeEngine();
  const { presenter, host } = await attach(engine);
  const size = { width: 80, height: 24 };
  engine.status = aStatus({ openIncidents: [anIncident(1)], lastIncidentId: 1 });
  engine.emit({ type: "changed" });
  vi.advanceTimersByTime(1000);
  presenter.present(size);
  await new Promise(setImmediate);

  const markets = vi.spyOn(engine.operations, "markets");
  presenter.handle([{ key: "5", burst: false }], size);
  presenter.frame(size);
  expect(markets).not.toHaveBeenCalled();
  expect(host.ring).not.toHaveBeenCalled();

  presenter.present(size);
  expect(markets).toHaveBeenCalledOnce();
  expect(host.ring).toHaveBeenCalledOnce();
});
