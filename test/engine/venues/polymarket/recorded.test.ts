import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { standardRules } from "../../../../src/contract/rules.js";
import { marketFaults } from "../../../../src/record/rules/eligibility.js";
import { outsideData, testWithOutsideData } from "../../../support/outside-data.js";
import { never, paperPolymarket, scanWeek } from "../../../support/venues.js";

interface RecordedEvent {
  markets?: object[];
}

const recorded = (file: string) => JSON.parse(readFileSync(outsideData(`polymarket/${file}`), "utf8"));

/** The market rows of a recording. A market that was nested in an event is given that event, as a listing would. */
function rowsOf(file: string): object[] {
  const json = recorded(file);
  if (file.startsWith("gamma-markets")) return json;
  const events: RecordedEvent[] = json.events ?? [json].flat();
  return events.flatMap(({ markets = [], ...event }) => markets.map((market) => ({ ...market, events: [event] })));
}

async function replay(file: string) {
  const { server, venue } = await paperPolymarket([]);
  server.http.fail("/gamma/markets/keyset", { json: { markets: rowsOf(file) } });
  return { server, venue, ...(await scanWeek(venue)) };
}

function tally(words: string[]) {
  return Object.fromEntries([...new Set(words)].map((word) => [word, words.filter((each) => each === word).length]));
}

// Counted apart from Pitboss, by a Python script over the raw files. The subjects are model-labelled:
// two ceasefires, an invasion (in two files), the end of a war, and two questions on coronavirus infections.
const recordings = [
  {
    file: "gamma-markets-2026-02-07.json",
    at: "2026-02-07T21:00:00Z",
    read: { markets: 499, skipped: 1 },
    reasons: { "too-soon": 26, "too-far": 438, favourite: 442, "no-sellers": 65, subject: 3 },
    eligible: ["540227", "540234", "555793", "555802"],
    states: { open: 499 },
  },
  {
    file: "gamma-markets-2026-02-25.json",
    at: "2026-02-25T12:00:00Z",
    read: { markets: 10, skipped: 0 },
    reasons: { "too-soon": 10, favourite: 10 },
    states: { open: 10 },
  },
  {
    file: "gamma-markets-2026-06-21.json",
    at: "2026-06-21T19:00:00Z",
    read: { markets: 5, skipped: 0 },
    reasons: { "too-far": 5, subject: 1 },
    states: { open: 5 },
  },
  {
    file: "gamma-markets-2024-12-07.json",
    at: "2024-12-07T12:00:00Z",
    read: { markets: 20, skipped: 0 },
    reasons: { closed: 20, "too-soon": 20, favourite: 5, "no-sellers": 20, subject: 2 },
    states: { closed: 20 },
  },
  {
    file: "gamma-events-2025-03-05.json",
    at: "2025-03-05T12:00:00Z",
    read: { markets: 325, skipped: 14 },
    reasons: { closed: 37, "too-soon": 1, "too-far": 324, favourite: 302, "no-sellers": 53, subject: 1 },
    states: { open: 286, disputed: 2, "0,1000000": 37 },
  },
  {
    file: "fed-june-2026/gamma-event.json",
    at: "2026-05-17T06:00:00Z",
    read: { markets: 5, skipped: 0 },
    reasons: { "too-far": 5, favourite: 5 },
    states: { open: 5 },
  },
  {
    file: "fed-june-2026/gamma-search.json",
    at: "2026-05-17T06:00:00Z",
    read: { markets: 9, skipped: 0 },
    reasons: { closed: 4, "too-soon": 4, "too-far": 5, favourite: 9, "no-sellers": 4 },
    states: { open: 5, "1000000,0": 1, "0,1000000": 3 },
  },
];

for (const { file, at, read, reasons, eligible = [], states } of recordings) {
  testWithOutsideData(`reads ${file}: its markets, why each is not eligible, and their results`, async () => {
    const { venue, markets, skipped } = await replay(file);
    expect({ markets: markets.length, skipped }).toEqual(read);

    const faults = markets.map((market) => marketFaults(market, Date.parse(at), standardRules));
    expect(tally(faults.flat())).toEqual(reasons);
    expect(markets.filter((_, index) => faults[index]?.length === 0).map(({ id }) => id)).toEqual(eligible);

    const resolutions = [...(await venue.resolutions(markets, never)).values()];
    const outcomes = resolutions.map((each) => (each.state === "resolved" ? String(each.payoutsMicros) : each.state));
    expect(tally(outcomes)).toEqual(states);
  });
}

testWithOutsideData("reads recorded books from the right end, under the tokens that the CLOB names", async () => {
  const { server, venue, markets } = await replay("fed-june-2026/gamma-event.json");
  server.http.fail("/clob/books", { json: recorded("fed-june-2026/clob-books.json") });
  const books = (await venue.books(markets, never)).flat();
  expect(books.map(({ asks }) => asks.length)).toEqual([136, 5, 124, 6, 130, 6, 19, 100, 77, 2]);
  expect(books.map(({ asks }) => Number(asks[0]?.priceMicros) / 1000)).toEqual([
    6, 995, 7, 994, 7, 994, 981, 20, 3, 998,
  ]);
  expect(books.map(({ bids }) => Number(bids[0]?.priceMicros) / 1000)).toEqual([
    5, 994, 6, 993, 6, 993, 980, 19, 2, 997,
  ]);
  expect(books.map(({ lastTradeMicros }) => lastTradeMicros)).toEqual(Array(10).fill(null));

  const records: { c: string; t: { t: string; o: string }[] }[] = recorded("fed-june-2026/clob-markets.json");
  expect(
    markets.map(({ conditionId, tokens, outcomes, category }) => [conditionId, tokens, outcomes, category]),
  ).toEqual(records.map(({ c, t }) => [c, t.map((token) => token.t), t.map((token) => token.o), "Economy"]));
});
