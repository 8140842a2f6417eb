import { beforeAll, expect, test } from "vitest";
import { Folder } from "../../../src/engine/base/folder.js";
import { catchUp } from "../../../src/engine/publish/restore/catch-up.js";
import { verifiedSite } from "../../../src/engine/publish/restore/published-site.js";
import { day, World } from "../../simulation/world/world.js";
import { check, findingsOf } from "./check.js";
import { exportOf, mondayMs, rebuildLedger, stampedHome, unguardedCopy } from "./stamped-home.js";

let home: Awaited<ReturnType<typeof stampedHome>>;
let conditionId: string;
beforeAll(async () => {
  home = await stampedHome();
  conditionId = home.world.store.sweeps.all()[3].markets[0].market.conditionId;
});

const isOwn = (line) => line.type === "closing" && line.condition_id === conditionId;
const edit = (change: (line) => object) => (lines) =>
  lines.map((line) => (isOwn(line) ? { ...line, ...change(line) } : line));
const moveTo = (placeIn: (others) => number) => (lines) => {
  const others = lines.filter((line) => !isOwn(line));
  return others.toSpliced(placeIn(others), 0, lines.find(isOwn));
};

/** `prices` is what the results file will say, in micros. Null leaves it none. */
function forged(adjust: (lines) => unknown, prices?: number[] | null) {
  const copy = unguardedCopy(home.world);
  if (prices) copy.db.exec(`UPDATE closings SET prices = '[${prices}]' WHERE condition_id = '${conditionId}'`);
  if (prices === null) copy.db.exec(`DELETE FROM closings WHERE condition_id = '${conditionId}'`);
  rebuildLedger(copy, home.authority, adjust);
  return exportOf(copy.store);
}

test("an honest home's closing prices verify, and are taken on trust", async () => {
  const { discrepancies, takenOnTrust } = await check(home.site, { roots: home.roots });
  expect(discrepancies).toEqual([]);
  // Four sweeps of 12. Their markets close at 22:00 and resolve at 23:00, and no play ends in between.
  expect(takenOnTrust.filter((line) => line.includes("closing prices"))).toEqual([
    "the closing prices (48), and when they were seen",
    "that the closing prices with no stamp from before their result (48) were entered without knowing it",
  ]);
});

test.each([
  ["differ from their line", (lines) => lines, [600_000, 400_000], /closing_prices of market .* against ledger line/],
  ["have no line", (lines) => lines.filter((line) => !isOwn(line)), undefined, /closing_prices .* not in the ledger/],
  ["are left out", (lines) => lines, null, /closing_prices .* is missing, though/],
  ["follow the result", moveTo((others) => others.length), undefined, /entered after its result/],
  ["precede the play", moveTo(() => 2), undefined, /before any seal or round/],
  ["come twice", (lines) => lines.flatMap((line) => (isOwn(line) ? [line, line] : line)), undefined, /twice/],
  ["are too old", edit((line) => ({ seen_at: line.closed_at - 3601 })), undefined, /in the hour before/],
  ["are from after the close", edit((line) => ({ seen_at: line.closed_at + 1 })), undefined, /in the hour before/],
  ["are from before the seal", edit(() => ({ seen_at: 5, closed_at: 9 })), null, /not seen after its play/],
  ["are entered early", edit((line) => ({ at: line.closed_at - 1 })), undefined, /entered before its close/],
  ["are no crowd", edit(() => ({ prices: [0.008, 0.8] })), [8000, 800_000], /do not add up to a crowd/],
  ["are too few", edit(() => ({ prices: [1] })), undefined, /not one for each outcome/],
])("closing prices that %s fail", async (_, adjust, prices, finding) => {
  expect(await findingsOf(forged(adjust, prices))).toMatch(finding);
});

test("closing prices that are rewritten within the rules are caught by --extends", async () => {
  const site = forged(
    edit(() => ({ prices: [0.6, 0.4] })),
    [600_000, 400_000],
  );
  expect(await findingsOf(site)).toBe("");
  expect(await findingsOf(site, { extends: home.site.dir })).toMatch(/has other closing prices|ledger/);
});

test("prices that are dropped, or dated after the listed close, are counted under trust", async () => {
  const trustOf = async (site) => (await check(site)).takenOnTrust.join("\n");
  const dropped = forged((lines) => lines.filter((line) => !isOwn(line)), null);
  expect(await trustOf(dropped)).toContain("that no closing prices were seen for some resolved markets (1)");
  const later = forged(edit(({ closed_at: at }) => ({ seen_at: at + 60, closed_at: at + 90, at: at + 90 })));
  expect(await trustOf(later)).toContain("from after their listed close (1) were put off");
});

test("a catch-up takes back the closing prices of sweeps and of rounds", () => {
  const { store, db } = new World();
  const { dir } = home.site;
  store.transaction(() => catchUp(store, verifiedSite(dir, new Folder(dir), mondayMs + 5 * day)));
  const closings = "SELECT * FROM closings ORDER BY condition_id";
  expect(db.prepare(closings).all()).toEqual(home.world.db.prepare(closings).all());
  expect(store.prices.of(store.rounds.get(1).market.conditionId).closing?.pricesMicros).toEqual([625_000, 375_000]);
});
