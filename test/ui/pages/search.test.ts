import { expect, test } from "vitest";
import type { SearchAnswer, SearchHit } from "../../../src/contract/search.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aMarket, aRound } from "../records.js";

const { conditionId } = aMarket();
const scope = { markets: 35, bets: 20, transcripts: 24, running: 0, firstDate: "2026-10-01", lastDate: "2026-10-09" };

function aHit(changes: Partial<SearchHit> = {}): SearchHit {
  const run = { runId: 31, agent: "codex", roundId: 3, date: "2026-10-09", eventIndex: 4 };
  return { kind: "transcript", marketId: "7", conditionId, ...run, excerpt: "Özil is out", isVoid: false, ...changes };
}

async function consoleThatFinds(answer: () => Partial<SearchAnswer>, readOnly = false) {
  const engine = new FakeEngine().supply({ search: async () => ({ hits: [], scope, indexing: null, ...answer() }) });
  engine.rounds = [aRound(3)];
  const operator = await attach(engine, { readOnly });
  async function search(text: string) {
    await operator.press("F");
    await operator.type(text);
    await operator.press("enter");
  }
  return { engine, operator, search };
}

test("a search marks its words however they are spelt, and leads to the market or the place in a run", async () => {
  const question = aHit({ kind: "market", runId: null, agent: null, eventIndex: null, excerpt: "Will ÖZIL score?" });
  const { operator, search } = await consoleThatFinds(() => ({ hits: [aHit({ isVoid: true }), question] }), true);
  await search("ozil");
  expect(operator.reads()).toMatch(/2 hits for ozil.*2026-10-09 Codex transcript void Özil is out/s);
  expect(operator.styled()).toContain("\x1b[7mÖZIL\x1b[");
  await operator.press("enter");
  expect(operator.route()).toEqual({
    name: "run",
    runId: 31,
    play: { roundId: 3 },
    at: { eventIndex: 4, term: "ozil" },
  });
  await operator.press("esc", "j", "enter");
  expect(operator.route()).toEqual({ name: "market", conditionId });
});

test("a search is asked for until the index has caught up, and then only when it is made again", async () => {
  const progress = [10, 20].map((runsDone) => ({ runsDone, runsTotal: 24 }));
  const { engine, operator, search } = await consoleThatFinds(() => ({ indexing: progress.shift() ?? null }));
  await search("owls");
  expect(operator.reads()).toContain("10 of 24 runs");
  expect(operator.reads()).not.toContain("Nothing matches");
  await operator.wait(1000);
  expect(operator.reads()).toContain("20 of 24 runs");
  await operator.wait(1000);
  expect(operator.reads()).toMatch(/Nothing matches.*Looked through 35 questions, 20 rationales and 24 transcripts/s);
  await operator.change();
  await operator.change();
  expect(engine.requests).toHaveLength(3);
  await search("");
  expect(engine.requests).toHaveLength(4);
  await operator.press("esc");
  expect(operator.route()).toEqual({ name: "Live" });
});

test("the end of the hits fetches older ones", async () => {
  const { engine, operator, search } = await consoleThatFinds(() => ({}));
  const hits = Array.from({ length: 250 }, (_, runId) => aHit({ runId }));
  engine.supply({ search: async ({ limit }) => ({ hits: hits.slice(0, limit), scope, indexing: null }) });
  await search("out");
  expect(operator.reads()).toContain("the newest 200 hits");
  await operator.press("G");
  expect(operator.reads()).toContain("250 hits");
});

test("a filter that matches nothing points to the search, which takes its words, for the chosen agent", async () => {
  const { engine, operator } = await consoleThatFinds(() => ({}));
  await operator.press("2", "/");
  await operator.type("zebra");
  expect(operator.reads()).toContain("then F searches the whole record");
  await operator.press("enter");
  expect(operator.reads()).toContain("F search the whole record");
  await operator.press("F", "right", "enter");
  expect(engine.requests).toEqual([["search", { text: "zebra", agent: "claude", limit: 200 }]]);
});

test.each([
  ["marks", '\x1b[200~a" OR\rq\x1b[201~'],
  ["does not mark", 'a" OR\rq'],
])("a paste stays text on a terminal that %s it", async (_, paste) => {
  const { engine, operator } = await consoleThatFinds(() => ({}));
  await operator.send("F", paste);
  expect(engine.requests).toEqual([]);
  await operator.press("enter");
  expect(engine.requests).toEqual([["search", { text: 'a" OR q', limit: 200 }]]);
  expect(operator.host.leave).not.toHaveBeenCalled();
});
