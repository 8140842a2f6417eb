import { expect, test, vi } from "vitest";
import { minuteMs } from "../../../src/contract/units.js";
import { colors } from "../../../src/ui/layout/line.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aDigest, anIncident, aStatus, nowMs, roster, sinceMs } from "../records.js";

const deadAgent = anIncident(1, {
  title: "Grok has no bet or forecast in 3 runs in a row",
  evidence: 'crashed with exit 1, "config.toml is not valid" (run 103)',
});
const aWarning = (key: string) => ({
  key,
  severity: "warning",
  title: `Limit ${key} is near`,
  detail: "It resets soon.",
});

function afterABadWeekend(contestants: number) {
  const entries = Array.from(
    { length: contestants },
    (_, index) => roster[index] ?? { ...roster[0], key: `a${index}`, name: `Agent ${index}` },
  );
  const status = aStatus({
    roster: entries,
    openIncidents: [deadAgent],
    publishing: { lastAtMs: sinceMs, isOwed: true, lastError: "git push: the host is down" },
    stamps: { lastAtMs: nowMs - 4 * minuteMs, isOwed: false, lastError: null },
    lastSeal: { date: "2026-10-20", sha256: "", atMs: nowMs },
    budget: [{ period: "month", capUsd: 1500, spentUsd: 702, unreportedUsd: 0, largestSpender: null }],
  });
  return Object.assign(new FakeEngine(), { status, digest: aDigest(entries) });
}

test.each([
  [4, 80, 24],
  [12, 80, 24],
  [12, 160, 45],
])(
  "with %i contestants at %i×%i, one screen has the weekend, the needs, the money and everyone",
  async (count, ...size) => {
    const engine = afterABadWeekend(count);
    const operator = await attach(engine, { size });
    const screen = operator.reads().replaceAll("\n", "");
    for (const text of [
      "Since Fri 18:02 3 sweeps sealed and stamped · 14 rounds · 1 void (login)",
      'Grok has no bet or forecast in 3 runs in a row: crashed with exit 1, "config.toml is not valid"',
      "Publishing failed: git push: the host is down",
      "Next round in 21m",
      "stamped 4m ago",
      "FAILING",
      "$702.00 of $1500.00 this month · heading for $1380.00",
      ...engine.status.roster.map(({ name }) => `${name} ✓`),
    ]) {
      expect(screen).toContain(text);
    }
    expect(screen).toMatch(/Claude ✓✓✓✓✓✓·✓✓✓ \S*●\S* ?│ 1–3 .*\+300.00 \$14.20 \$331.00 .*93% week/);
    expect(screen).toMatch(/Gemini .* -80.00 unknown unknown/);
    expect(screen).toContain("Grok ✓✓✓✓✓✓·✗✗✗");
  },
);

test("lower bounds keep their marks at 80 columns, with the budget's estimate apart", async () => {
  const engine = afterABadWeekend(4);
  engine.status.budget = [{ ...engine.status.budget[0], unreportedUsd: 2, isLowerBound: true }];
  for (const { today, month } of engine.digest.contestants) today.isLowerBound = month.isLowerBound = true;
  const screen = (await attach(engine)).reads();
  expect(screen).toContain("≥ $700.00 of $1500.00 this month (about $2.00 not reported)");
  expect(screen).toMatch(/Claude .* ≥ \$14.20 ≥ \$331.00 .*93% week/);
});

test("needs that do not fit are counted, and Incidents has them all", async () => {
  const engine = afterABadWeekend(4);
  engine.status.warnings = [..."abcdefg"].map(aWarning);
  const operator = await attach(engine);
  expect(operator.reads()).toContain("and 4 more, in 6 Incidents");
  await operator.press("6");
  expect(operator.reads()).toContain("Limit g is near It resets soon.");
});

test.each([
  ["nothing", {}, true],
  ["a dead agent", { openIncidents: [deadAgent] }, false],
  ["a warning", { warnings: [aWarning("a")] }, false],
])("with %s wrong, whether the header is green", async (_, changes, isGreen) => {
  const operator = await attach(Object.assign(new FakeEngine(), { status: aStatus(changes) }));
  const [header] = operator.styled().split("\n");
  expect(header.includes(`38;5;${colors.good}m`)).toBe(isGreen);
  expect(header.includes("NEEDS YOU")).toBe(!isGreen);
});

test("the overview does not wait for the standings", async () => {
  const engine = afterABadWeekend(4);
  vi.spyOn(engine.operations, "standings").mockReturnValue(new Promise(() => {}));
  expect((await attach(engine)).reads()).toMatch(/1 void.*Claude ✓✓✓✓✓✓·✓✓✓ … … … \$14.20/s);
});

test("the standings are worked out again when a round settles, and otherwise at most every 15 minutes", async () => {
  const engine = new FakeEngine();
  engine.status = aStatus({ pendingRounds: 1 });
  const standings = vi.spyOn(engine.operations, "standings");
  const operator = await attach(engine);
  for (let poll = 0; poll < 5; poll++) await operator.change();
  expect(standings).toHaveBeenCalledTimes(1);
  engine.status = aStatus({ pendingRounds: 0 });
  await operator.change();
  expect(standings).toHaveBeenCalledTimes(2);
  await operator.change();
  await operator.wait(15 * minuteMs);
  expect(standings).toHaveBeenCalledTimes(3);
  await operator.wait(60 * minuteMs);
  expect(standings).toHaveBeenCalledTimes(3);
});

test("standings that took a minute are kept for 100", async () => {
  const engine = new FakeEngine();
  const standings = vi.spyOn(engine.operations, "standings").mockImplementation(async () => {
    vi.advanceTimersByTime(minuteMs);
    return engine.standings;
  });
  const operator = await attach(engine);
  await operator.change();
  await operator.wait(99 * minuteMs);
  expect(standings).toHaveBeenCalledTimes(1);
  await operator.wait(minuteMs);
  expect(standings).toHaveBeenCalledTimes(2);
});

test("a look lasts until the last key, and the visit keeps its start", async () => {
  const engine = Object.assign(new FakeEngine(), { status: aStatus({ clockSkips: false }) });
  const operator = await attach(engine);
  await operator.wait(minuteMs);
  await operator.press("j");
  await operator.wait(60 * minuteMs);
  expect(operator.presenter.lookedAtMs).toBe(nowMs + minuteMs + 20);
  expect(operator.reads()).toContain("Since Fri 18:02");
});

test("the overview and the standings say why pre-season play is in no table", async () => {
  const engine = new FakeEngine();
  Object.assign(engine.standings, {
    sweeps: 0,
    roundsCounted: 0,
    marketsResolved: 0,
    preSeason: { sweeps: 2, rounds: 9 },
  });
  const operator = await attach(engine);
  for (const tab of ["1", "4"]) {
    await operator.press(tab);
    expect(operator.reads().replaceAll("\n", "")).toMatch(
      /2 sweeps and 9 rounds were pre-season.*standings --pre-season/,
    );
  }
});
