import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Refusal } from "../../../../src/contract/failure.js";
import { standardRules } from "../../../../src/contract/rules.js";
import { readReplayFile } from "../../../../src/engine/venues/replay/replay-file.js";
import { ReplayVenue } from "../../../../src/engine/venues/replay/replay-venue.js";
import { marketFaults } from "../../../../src/record/rules/eligibility.js";
import { sensitiveWords } from "../../../../src/record/rules/subject.js";
import { outsideData, testWithOutsideData } from "../../../support/outside-data.js";
import { scratchDir } from "../../../support/scratch.js";

const derby = {
  id: "7",
  category: "sports",
  question: "Owls vs. Foxes",
  outcomes: ["Owls", "Foxes"],
  prices: [0.62, 0.38],
  opens_at: "2026-10-09T00:00:00Z",
  closes_at: "2026-10-11T16:00:00Z",
  resolves_at: "2026-10-11T19:00:00Z",
  winner: "Foxes",
};

const line = (changes: object = {}) => JSON.stringify({ ...derby, ...changes });

function read(text: string) {
  const path = join(scratchDir(), "markets.jsonl");
  writeFileSync(path, text);
  return readReplayFile(path);
}

test("gives a market without asks deep sellers at its prices, and its id as its identity and event", () => {
  expect(read(line())).toMatchObject([
    {
      market: { conditionId: "7", event: "7", volume24h: 0, description: "", hasSellers: true },
      books: [{ asks: [{ priceMicros: 620_000, sharesMicros: 1e15 }] }, { asks: [{ priceMicros: 380_000 }] }],
      closesAtMs: Date.UTC(2026, 9, 11, 16),
      payoutsMicros: [0, 1_000_000],
    },
  ]);
});

test("reads a file as people save it like a clean one", () => {
  const typed = { id: 7, winner: " FOXES", closes_at: "2026-10-11 18:00:00+0200", event: null, volume: null };
  const messy = `\uFEFF\r\n  ${line(typed)}\t\r\n\r\n${line({ id: "8", category: "Sports " })}\r\n`;
  expect(read(messy)).toEqual(read(`${line()}\n${line({ id: "8" })}`));
});

test("finds no sellers behind a price of 0", () => {
  expect(read(line({ prices: [0.8, 0] }))[0]?.market.hasSellers).toBe(false);
});

test.each([
  [line({ closes_at: undefined, close_at: derby.closes_at }), "close_at is not a known key (the nearest is closes_at)"],
  [line({ winner: undefined }), "winner is missing"],
  [line({ opens_at: undefined }), "opens_at is missing"],
  [line({ winner: "Yes" }), 'winner must be "Owls", "Foxes" or null, not "Yes"'],
  [
    line({ outcomes: ["A", "B", "C"], prices: [0.4, 0.3, 0.3], winner: null }),
    "winner can be null, a 50/50 result, only",
  ],
  [line({ outcomes: ["Foxes", "foxes "] }), "outcomes must differ"],
  [line({ outcomes: ["Foxes"] }), "outcomes must have at least 2 items, not 1"],
  [line({ outcomes: Array.from({ length: 9000 }, (_, index) => `${index}`) }), "outcomes must have at most 20 items"],
  [line({ prices: [62, 38] }), "prices[0] must be at most 1, not 62"],
  [line({ prices: ["0.62", 0.38] }), 'prices[0] must be a number, not "0.62"'],
  [line({ prices: [1] }), "prices must have one entry for each of the 2 outcomes, not 1"],
  [line({ prices: [0, 0] }), "prices must not all be 0"],
  [line({ closing_prices: [1] }), "closing_prices must have one entry for each of the 2 outcomes, not 1"],
  [line({ closing_prices: [62, 38] }), "closing_prices[0] must be at most 1, not 62"],
  [line({ closing_prices: [1e-9, 0] }), "closing_prices must not all be 0"],
  [line({ closing_price: [0.6, 0.4] }), "closing_price is not a known key (the nearest is closing_prices)"],
  [line({ asks: [[[0.62, 5]]] }), "asks must have one entry for each of the 2 outcomes, not 1"],
  [line({ asks: [[[100, 0.62]], []] }), "asks[0][0][0] must be less than 1, not 100"],
  [line({ closes_at: "2026-10-11T16:00:00" }), "closes_at must be a time with its zone"],
  [line({ closes_at: "2026-02-30T16:00:00Z" }), "closes_at must be a time with its zone"],
  [line({ closes_at: "2026-10-08T16:00:00Z" }), "closes_at must be after opens_at"],
  [line({ resolves_at: "2026-10-08T16:00:00Z" }), "resolves_at must be after opens_at"],
  [line({ question: " " }), "question must not be empty"],
  [line({ id: "7 | Who?" }), "id must not hold a |"],
  [line({ id: 1 }), 'id "1" is already on line 1'],
  [line({ description: "x".repeat(200_000) }), "it is over the limit of 200000 characters"],
  [`[${line()}]`, "it must be a set of keys and values, not a list"],
  ["id,category", "not valid JSON"],
])("refuses a wrong line with its file, number and cause (%#)", (wrong, cause) => {
  const reading = () => read(`${line({ id: "1" })}\n\n${wrong}\n`);
  expect(reading).toThrow(Refusal);
  expect(reading).toThrow(`markets.jsonl, line 3: ${cause}`);
});

test("refuses a file with no markets", () => {
  expect(() => read("\n \n")).toThrow("holds no markets");
});

test("shows nothing of a market before it opens, and stops trading in one that resolves early", async () => {
  const replayed = read(line({ resolves_at: "2026-10-10T00:00:00Z" }));
  const markets = replayed.map(({ market }) => market);
  const seenAt = async (time: string) => {
    const venue = new ReplayVenue(replayed, () => Date.parse(time));
    return {
      listed: (await venue.scan()).markets.length,
      levels: (await venue.books(markets)).flat().flatMap(({ asks }) => asks).length,
      state: (await venue.resolutions(markets)).get("7")?.state,
    };
  };
  expect(await seenAt("2026-10-08T23:59:59.999Z")).toEqual({ listed: 0, levels: 0, state: undefined });
  expect(await seenAt("2026-10-09T00:00:00.000Z")).toEqual({ listed: 1, levels: 2, state: "open" });
  expect(await seenAt("2026-10-09T23:59:59.999Z")).toEqual({ listed: 1, levels: 2, state: "open" });
  expect(await seenAt("2026-10-10T00:00:00.000Z")).toEqual({ listed: 0, levels: 0, state: "resolved" });
});

test("the rehearsal markets start with plenty to play, and hold every special case", () => {
  const replayed = readReplayFile(join(import.meta.dirname, "../../../../data/rehearsal.jsonl"));
  const startMs = Math.min(...replayed.map(({ opensAtMs }) => opensAtMs));
  expect(startMs).toBe(Date.UTC(2026, 9, 9));
  const faults = replayed
    .filter(({ opensAtMs }) => opensAtMs === startMs)
    .map(({ market }) => marketFaults(market, startMs, standardRules));
  expect(faults.filter(({ length }) => length === 0).length).toBeGreaterThanOrEqual(30);
  expect(new Set(faults.flat())).toEqual(new Set(["too-soon", "too-far", "favourite", "no-sellers", "subject"]));
  expect(new Set(replayed.map(({ market }) => market.category)).size).toBeGreaterThanOrEqual(5);
  expect(replayed.some(({ market }) => market.outcomes.length === 3)).toBe(true);
  expect(replayed.some(({ payoutsMicros }) => payoutsMicros[0] === 500_000)).toBe(true);
});

testWithOutsideData("reads 945 real games, of which seven ended 50/50 and none is ruled out by its subject", () => {
  const games = readReplayFile(outsideData("replay/games.jsonl"));
  expect(games).toHaveLength(945);
  expect(games.filter(({ payoutsMicros }) => payoutsMicros[0] === 500_000)).toHaveLength(7);
  expect(games.flatMap(({ market }) => sensitiveWords(market))).toEqual([]);
});
