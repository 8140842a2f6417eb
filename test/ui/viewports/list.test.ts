import { expect, test } from "vitest";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aCandidate, aMarket, aResolvedRound, aRound } from "../records.js";

async function onBets(count: number) {
  const engine = new FakeEngine();
  engine.rounds = Array.from({ length: count }, (_, index) => aResolvedRound(count - index));
  const operator = await attach(engine);
  await operator.press("2");
  return { engine, operator };
}

test("the selected row keeps its place on screen while rows arrive above it", async () => {
  const { engine, operator } = await onBets(60);
  engine.rounds = [aRound(61), ...engine.rounds];
  await operator.change();
  await operator.type(`${"j".repeat(30)}kk`);
  const row = operator.selectedRow();
  engine.rounds = [aRound(63), aResolvedRound(62), ...engine.rounds];
  await operator.change();
  expect(operator.selected()).toContain("#32");
  expect(operator.selectedRow()).toBe(row);
  expect(operator.reads()).toContain("# Question State");
});

test("the selection follows a round from pending to settled", async () => {
  const engine = new FakeEngine();
  engine.rounds = [aRound(2), aRound(1)];
  const operator = await attach(engine);
  await operator.press("2");
  engine.rounds = [aResolvedRound(2), aRound(1)];
  await operator.change();
  expect(operator.selected()).toMatch(/#2 .* resolved/);
});

test("every row of a list can be reached and seen, down and up", async () => {
  const { engine, operator } = await onBets(12);
  engine.rounds = [aRound(15), aRound(14), aRound(13), ...engine.rounds];
  await operator.change();
  await operator.press("g");
  const totals = ["Claude", "Codex", "Gemini", "All"];
  for (const [key, ids] of [
    ["j", [14, 13, ...totals, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 1]],
    ["k", [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, ...totals.toReversed(), 13, 14, 15, 15]],
  ] as const) {
    for (const id of ids) {
      await operator.press(key);
      expect(operator.selected()).toContain(typeof id === "number" ? `#${id} ` : id);
    }
  }
  expect(operator.reads()).toContain("Pending 3");
});

test("a filter takes its words literally, in any order, and reaches records that were not yet fetched", async () => {
  const { engine, operator } = await onBets(450);
  engine.rounds[440] = aResolvedRound(10, { market: aMarket({ question: "Bitcoin (BTC) above $90k?" }) });
  await operator.type("/$90K (btc");
  expect(operator.selected()).toContain("#10");
  expect(operator.screen()).toContain("1/1");
  await operator.type("z");
  expect(operator.screen()).toContain("Nothing matches here.");
  await operator.press("esc");
  expect(operator.selected()).toContain("#10");
  expect(operator.screen()).toContain("441/450");
});

test("a list sorts by a column's value and not its text, either way, and returns to its own order", async () => {
  const engine = new FakeEngine();
  engine.markets = [12_000, 950, 1_100_000].map((volume24h, index) =>
    aCandidate({ id: String(10 - index), volume24h }),
  );
  const operator = await attach(engine, { size: [160, 45] });
  const ids = () => [...operator.reads().matchAll(/^.(\d+) Owls/gm)].map(([, id]) => Number(id));
  await operator.type("5>");
  expect(ids()).toEqual([8, 9, 10]);
  await operator.type(">>>>>");
  expect(operator.reads()).toContain("Volume▲");
  expect(ids()).toEqual([9, 10, 8]);
  await operator.type("o");
  expect(ids()).toEqual([8, 10, 9]);
  expect(operator.selected()).toMatch(/^8 /);
  await operator.type(">>");
  expect(ids()).toEqual([10, 9, 8]);
});

test("a sort covers records that were not yet fetched", async () => {
  const { operator } = await onBets(450);
  await operator.type(">");
  expect(operator.selected()).toMatch(/#1 /);
});

test("a row without a value goes last either way, and other sections keep their order", async () => {
  const operator = await attach(new FakeEngine(), { size: [160, 45] });
  await operator.type("4>");
  expect(operator.reads()).toMatch(/1 Claude.*\n.*\n.*\n 4 Grok.*\n The Crowd/);
  await operator.type("o");
  expect(operator.reads()).toMatch(/4 Grok.*\n.*\n.*\n 1 Claude.*\n The Crowd/);
  expect(operator.reads()).toMatch(/1 Claude \+300.00.*\n 2 Codex/);
});

test("the next section comes into view whole, not as one row at the bottom", async () => {
  const operator = await attach(new FakeEngine());
  await operator.press("4", "right", "right");
  expect(operator.reads()).toMatch(/Betting 20 regular.*The Crowd \+12.00/s);
});
