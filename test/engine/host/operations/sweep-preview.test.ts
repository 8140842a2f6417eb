import { expect, test } from "vitest";
import { describeSweepPreview } from "../../../../src/cli/describe/markets.js";
import { vetoEffectWords } from "../../../../src/text/actions.js";
import { playSweep, quietWorld } from "../../../simulation/world/scenes.js";
import { day } from "../../../simulation/world/world.js";

const idsOf = ({ markets }: { markets: { id: string }[] }) => markets.map(({ id }) => id);

test("the preview is the real sweep's choice, after a veto and books that rule a market out, and writes nothing", async () => {
  const world = quietWorld({ rules: { sweep_markets: 3 } });
  Object.assign(world.exchange.listings.get("0xb") ?? {}, { hollow: true });
  const writes = () => world.db.prepare("SELECT total_changes()").pluck().get();
  const [writesBefore, listedBefore] = [writes(), await world.operations.markets()];
  const first = await world.operations.previewSweep();
  expect(idsOf(first)).toEqual(["a", "c", "d"]);
  expect(first).toMatchObject({ wanted: 3, dueAtMs: Date.parse("2026-10-12T06:00Z"), heldBy: [] });
  expect([writes(), await world.operations.markets()]).toEqual([writesBefore, listedBefore]);

  await world.operations.veto({ market: "c", reason: "Unclear." });
  const second = await world.operations.previewSweep();
  expect(idsOf(second)).toEqual(["a", "d", "e"]);
  expect((await playSweep(world)).markets.map(({ market }) => market.id)).toEqual(idsOf(second));
});

test("after today's sweep, and in a pause, it gives tomorrow's markets and says what holds them", async () => {
  const world = quietWorld({ rules: { sweep_markets: 5 } });
  await playSweep(world);
  await world.operations.pause();
  const preview = await world.operations.previewSweep();
  expect(preview).toMatchObject({ dueAtMs: Date.parse("2026-10-13T06:00Z"), heldBy: ["play is paused"] });
  expect(idsOf(preview)).toEqual(["f", "g", "h"]);
  const notes = describeSweepPreview({ ...preview, heldBy: ["play is paused", "the budget is spent"] }).split(
    "\n\n",
  )[1];
  expect(notes.replaceAll("\n", " ")).toContain("but play is paused and the budget is spent.");
  expect(notes.split("\n").filter((line) => line.length > 80)).toEqual([]);
  await world.advance(day);
  expect((await playSweep(world)).markets.map(({ market }) => market.id)).toEqual(idsOf(preview));
});

test("a veto of a swept market says that it is still scored, until it is voided there", async () => {
  const world = quietWorld({ rules: { sweep_markets: 2 } });
  const { date } = await playSweep(world);
  await world.operations.voidSweep({ date, market: "b", reason: "Unclear." });
  const effectOn = async (market: string) =>
    vetoEffectWords(await world.operations.veto({ market, reason: "Unclear." }), false, "command");
  expect(await effectOn("a")).toContain(`still scored. To void it there, run \`pitboss void ${date} --market a `);
  expect(await effectOn("b")).toContain(`is void in the sweep of ${date}`);
  expect(await effectOn("c")).toContain("It will not be played or swept.");
});
