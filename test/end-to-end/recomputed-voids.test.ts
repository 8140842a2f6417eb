import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { failureOf } from "../../src/contract/failure.js";
import { dateOf } from "../../src/contract/units.js";
import { siteAt } from "../engine/publish/export/site.js";
import { findingsOf } from "../engine/verify/check.js";
import type { Turn } from "../simulation/world/agents.js";
import { playSweep, settleFor } from "../simulation/world/scenes.js";
import { day, hour, World } from "../simulation/world/world.js";
import { outsideData, testWithOutsideData } from "../support/outside-data.js";
import { recomputeExport } from "./recompute-export.js";

const days = 57;
const reason = "Spoiled.";

/** Every game is listed at its real price. The agents know the winners, so that each has the record that it needs. */
function worldOf(gamesFile: string) {
  const keys = ["sharp", "lucky", "late", "flaky"];
  const world = new World({ start: "2025-10-30T06:00:00Z", seasons: ["2025-10-30"], keys, pollMs: hour });
  world.config.contestants[3].cli = "command";
  for (const line of readFileSync(gamesFile, "utf8").trim().split("\n")) {
    const { id, question, category, outcomes, prices, winner, opens_at, closes_at, resolves_at } = JSON.parse(line);
    const end = winner === null ? "split" : outcomes.indexOf(winner);
    const listing = { opensAtMs: Date.parse(opens_at), resolvesAtMs: Date.parse(resolves_at), end };
    world.list(id, { question, category, outcomes, prices, closesAtMs: Date.parse(closes_at) }, listing);
  }
  return world;
}

const listingsIn = (world: World, { prompt }: Turn) =>
  [...prompt.matchAll(/^(\d+) \| /gm)].map(([, id]) => world.exchange.listings.get(`0x${id}`));

/** The prices, moved by `lean` towards the winner. */
const leaning = ({ market, end }, lean: number) =>
  market.prices.map((price, index) => Number((price + (index === end ? lean : -lean)).toFixed(4)));

function answer(listings, lean: number) {
  const forecasts = listings.map((listing) => {
    const { id, outcomes } = listing.market;
    return { id, probabilities: Object.fromEntries(leaning(listing, lean).map((p, index) => [outcomes[index], p])) };
  });
  return { answer: JSON.stringify({ forecasts }) };
}

function scriptDay(world: World, index: number) {
  const { scripts } = world.agents;
  scripts.set("sharp", async (turn) => answer(listingsIn(world, turn), 0.1));
  scripts.set("lucky", async (turn) => answer(listingsIn(world, turn), index % 3 === 0 ? -0.1 : 0.05));
  scripts.set("late", async (turn) => {
    await turn.sleep(600_000);
    const listings = listingsIn(world, turn);
    for (const listing of listings) listing.market = { ...listing.market, prices: leaning(listing, 0.03) };
    return answer(listings, index % 2 === 0 ? 0.01 : -0.01);
  });
  scripts.set("flaky", async (turn) => {
    if (index % 7 === 1) return { exit: "crashed", exitCode: 75, failure: failureOf("exit 75", "vendor-outage") };
    if (index % 7 === 2) return { exit: "crashed", exitCode: 1, failure: failureOf("It was killed.", "sandbox") };
    return answer(listingsIn(world, turn).slice(index % 7 === 4 ? -1 : 0), 0.02);
  });
}

testWithOutsideData(
  "on all the real games, with voids and excuses, both readings are what the games give",
  async () => {
    const games = outsideData("replay/games.jsonl");
    const world = worldOf(games).open();
    for (let index = 0; index < days; index += 1) {
      const [startMs, { operations }] = [world.time.trueMs, world];
      const date = dateOf(startMs);
      scriptDay(world, index);
      const { markets } = await playSweep(world);
      if (index % 7 === 4 && markets.length > 1) await operations.voidSweep({ date, agent: "flaky", reason });
      if (index % 10 === 5) await operations.voidSweep({ date, market: markets[0].market.id, reason });
      if (index % 3 === 0) await operations.voidSweep({ date, reason });
      await world.advance(startMs + day - world.time.trueMs);
    }
    await settleFor(world, 3 * day);
    const site = siteAt();
    await world.operations.exportSite(site);

    expect(recomputeExport(site.dir, games)).toMatchObject({ seals: days, pairs: 6 });
    expect(await findingsOf(site)).toBe("");

    const { agents, pairs, operator_voids } = site.json("data/metrics.json").forecast_accuracy;
    const { sharp, lucky, late, flaky } = Object.fromEntries(agents.map((row) => [row.agent, row]));
    expect(operator_voids).toEqual({ sweeps: 19, markets: 6, excuses: 8 });
    // Each of the three would be confirmed by the ordinary reading alone.
    expect(
      [sharp, lucky, late].map(({ vs_crowd }) => [vs_crowd.confidence_sequence[1] < 0, vs_crowd.confirmed]),
    ).toEqual([
      [true, true],
      [true, false],
      [true, false],
    ]);
    expect(pairs.some(({ interval, winner }) => interval[1] < 0 && winner === null)).toBe(true);
    expect(flaky).toMatchObject({ coverage: 1, rank: null });
  },
);
