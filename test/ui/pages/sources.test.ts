import { expect, test } from "vitest";
import type { SourcesReport } from "../../../src/contract/sources.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aRound } from "../records.js";

const run = { runId: 9001, agent: "codex", roundId: null, date: "2026-10-09" };
const report: SourcesReport = {
  hosts: [
    { host: "bench.example", count: 1, agents: ["codex"], flagged: true },
    { host: "news.example", count: 40, agents: ["claude", "codex"], flagged: false },
  ],
  searches: [{ ...run, query: "owls injuries", eventIndex: 2 }],
  uses: [
    {
      ...run,
      kind: "fetch",
      text: "https://bench.example/sealed.json",
      host: "bench.example",
      eventIndex: 5,
      flagged: true,
    },
  ],
  agents: ["claude", "codex", "gemini", "grok"].map((agent) => {
    return { agent, runs: 6, searches: 1, addresses: 20, flagged: Number(agent === "codex") };
  }),
  totals: { hosts: 2, searches: 1, uses: 1 },
  running: 0,
  nearestHost: null,
  watched: ["bench.example"],
  watchedUses: [{ address: "bench.example", isOwnSite: true, agents: [{ agent: "codex", count: 1 }], newest: null }],
  indexing: null,
};

async function consoleWithSources() {
  const engine = new FakeEngine().supply({ sources: async () => report });
  engine.rounds = [aRound(3)];
  return { engine, operator: await attach(engine, { readOnly: true }) };
}

test("the first screen of sources has who used a watched address, the flagged host, and what is not seen", async () => {
  const { operator } = await consoleWithSources();
  await operator.press("S");
  expect(operator.reads()).toMatch(
    /changes no score.*used by codex \(1 time\).*It sees only.*FLAGGED bench.example 1 Codex/s,
  );
  expect(operator.selected()).toMatch(/^Codex/);
});

test("Enter leads from an agent to a host, to its uses, and to the place in the transcript", async () => {
  const { engine, operator } = await consoleWithSources();
  await operator.press("S", "enter", "enter");
  expect(engine.requests.at(-1)).toEqual(["sources", { agent: "codex", host: "bench.example", limit: 200 }]);
  expect(operator.selected()).toContain("FLAGGED https://bench.example/sealed.json");
  await operator.press("enter");
  const at = { eventIndex: 5, term: "bench.example" };
  expect(operator.route()).toEqual({ name: "run", runId: 9001, play: { date: "2026-10-09" }, at });
  await operator.press("S");
  expect(engine.requests.at(-1)).toEqual(["sources", { runId: 9001, limit: 200 }]);
});

test("a search of an agent's leads to its call, and an agent's page has that agent's sources", async () => {
  const { operator } = await consoleWithSources();
  await operator.press("enter", "S");
  expect(operator.route()).toEqual({ name: "sources", agent: "claude" });
  await operator.press("G", "enter");
  expect(operator.route()).toMatchObject({ runId: 9001, at: { eventIndex: 2, term: "owls injuries" } });
});

test("sources are asked for again after a play, and not at every change", async () => {
  const { engine, operator } = await consoleWithSources();
  await operator.press("S");
  await operator.change();
  expect(engine.requests).toHaveLength(1);
  engine.status = { ...engine.status, slots: { used: 4, open: 4, perDay: 5 } };
  await operator.change();
  expect(engine.requests).toHaveLength(2);
});
