import { existsSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { playedStore, tool } from "./played-store.js";

test("words of any script are found whatever their case, and only as words", () => {
  const cases: [text: string, finds: string[], misses: string[]][] = [
    ["Выборы в Москве", ["МОСКВЕ", "выборы"], ["москв"]],
    ["мой", ["МОЙ", "мои\u0306"], ["мои"]],
    ["η οδός μας", ["ΟΔΟΣ", "οδόσ"], ["οδ"]],
    ["Die Straße", ["STRASSE", "STRAẞE"], ["stras"]],
    ["İstanbul ve Diyarbakır", ["istanbul", "İSTANBUL", "DİYARBAKIR"], ["stanbul"]],
    ["भारत में चुनाव होगा", ["चुनाव", "भारत होगा"], ["चुन", "नाव", "चनाव"]],
    ["தமிழ்நாடு தேர்தல்", ["தேர்தல்"], ["தேர்", "தல்"]],
    ["明天北京大学会下雨吗", ["北京", "雨", "北京大学"], ["京北", "北大"]],
    ["東京でサッカーのBTC試合", ["サッカー", "ｻｯｶｰ", "btc", "試合"], ["bt"]],
    ["การเลือกตั้งประเทศไทย", ["เลือกตั้ง", "ไทย"], ["ทยไ"]],
    ["Atle\u0301tico won’t", ["ATLÉTICO", "atletico", "won't"], ["tico"]],
    [
      "curl https://www.Example.org/odds/sealed.json?x",
      ["example.org/odds", "sealed.json"],
      ["odds.sealed", "ample.org"],
    ],
    ["a sealed json, an example of org odds", [], ["json.sealed"]],
    ["\u001b[31mcrimson\u001b[0m 🔥", ["crimson", "🔥"], ["31mcrimson"]],
  ];
  const { round, search } = playedStore();
  round("2026-03-01", Object.fromEntries(cases.map(([text], place) => [`a${place}`, [text]])));
  const agentsWith = (typed: string) => search(typed).hits.map(({ agent }) => agent);
  for (const [place, [, finds, misses]] of cases.entries()) {
    for (const typed of finds) expect(agentsWith(typed), typed).toEqual([`a${place}`]);
    for (const typed of misses) expect(agentsWith(typed), typed).toEqual([]);
  }
});

test("what is typed is never query syntax", () => {
  const { round, search } = playedStore();
  round("2026-03-01", { a: ["owls near foxes, not hawks"], b: ["owls alone"] });
  const agentsWith = (typed: string) => search(typed).hits.map(({ agent }) => agent);
  for (const typed of [
    "owls NEAR foxes",
    "owls NOT hawks",
    '"foxes',
    "owls -hawks",
    "^foxes*",
    "(foxes:)",
    "foxes\0",
  ]) {
    expect(agentsWith(typed), typed).toEqual(["a"]);
  }
  const manyWords = Array.from({ length: 2000 }, (_, index) => `w${index}`).join(" ");
  for (const typed of [
    "owls OR bats",
    "ow*",
    "text:owls",
    '"',
    "*",
    "\0",
    "",
    "\ud800",
    "x".repeat(10_000),
    manyWords,
  ]) {
    expect(agentsWith(typed), typed).toEqual([]);
  }
  expect(agentsWith("owls ".repeat(2000))).toEqual(["a", "b"]);
});

test("any stretch of a text between spaces finds it", () => {
  const pieces = [...'aZ9 .-/"*ßİıΣςéйक्ाกั北ーｶﾞ한🔥\u0301\u200d\u00a0\n´½'];
  const texts = fc.sample(fc.string({ unit: fc.constantFrom(...pieces), maxLength: 12 }), { seed: 1, numRuns: 120 });
  const { round, search } = playedStore();
  round("2026-03-01", { a: texts.map((text, place) => `n${place} ${text} end`) });
  for (const [place, text] of texts.entries()) expect(search(`n${place} ${text}`).hits, text).toHaveLength(1);
});

test("every word must be there, and the excerpt is one line about the phrase", () => {
  const { round, search } = playedStore();
  const long = `${"Maße und Füße. ".repeat(200)}Then the star\n  STRIKER\u001b[2J fell. ${"More. ".repeat(200)}`;
  round("2026-03-01", { a: ["striker, a star", long], b: ["a star", "no striker"], c: ["a star"] });
  const [a, b, ...rest] = search("star striker").hits;
  expect(a).toMatchObject({
    eventIndex: 1,
    excerpt: expect.stringMatching(/^….{0,24}star STRIKER fell\. More.{100,140}…$/),
  });
  expect([b?.agent, rest]).toEqual(["b", []]);
});

test("hits come newest first, from questions, rationales and output, but not prompts", () => {
  const { store, round, sweep, search } = playedStore();
  sweep("2026-03-01", ["Will owls win?", "Will it rain?"], { a: ["owls look good"], b: ["nothing"] });
  round("2026-03-02", { a: ["hm"], b: ["Owls!"] }, { question: "Owls or foxes?", rationale: "The owls are rested." });
  store.rounds.addVoid(1, {
    cause: "operator",
    reason: "A test.",
    selfReportedBy: null,
    atMs: Date.parse("2026-03-03"),
  });
  const brief = (options = {}) =>
    search("owls", options).hits.map((hit) => [hit.kind, hit.marketId, hit.runId, hit.date, hit.isVoid]);
  const all = [
    ["market", "m3", null, "2026-03-02", true],
    ["bet", "m3", 3, "2026-03-02", true],
    ["transcript", "m3", 4, "2026-03-02", true],
    ["market", "m1", null, "2026-03-01", false],
    ["transcript", null, 1, "2026-03-01", false],
  ];
  expect(brief()).toEqual(all);
  expect(brief({ limit: 2 })).toEqual(all.slice(0, 2));
  expect(brief({ since: "2026-03-02" })).toEqual(all.slice(0, 3));
  expect(brief({ agent: "a" })).toEqual([all[1], all[4]]);
  const days = { firstDate: "2026-03-01", lastDate: "2026-03-02" };
  expect(search("bats").scope).toEqual({ markets: 3, bets: 1, transcripts: 4, running: 0, ...days });
});

test("a run is covered once it ends, with any late output, and a discarded sweep is forgotten", () => {
  const { store, round, sweep, endRun, search, sources } = playedStore();
  round("2026-03-01", { a: ["early"] }, { isRunning: true });
  expect(search("early")).toMatchObject({ hits: [], scope: { running: 1 }, indexing: null });
  endRun(1);
  expect(search("early").hits).toHaveLength(1);
  store.runs.appendOutput(1, [{ kind: "text", text: "late", offsetMs: 1 }]);
  expect(search("early late").hits).toHaveLength(1);

  sweep("2026-03-02", ["Apples?"], { a: [tool("fetch https://apples.example/")] });
  expect(search("apples").hits).toHaveLength(2);
  store.sweeps.discard("2026-03-02");
  sweep("2026-03-02", ["Mangos?"], { a: [tool("fetch https://mangos.example/")] });
  expect([search("apples").hits.length, search("mangos").hits.length]).toEqual([0, 2]);
  expect(sources().hosts.map(({ host }) => host)).toEqual(["mangos.example"]);
});

test("a build goes on from where it was, and an asker who finds it busy answers from what is there", () => {
  const { home, round, search } = playedStore();
  round("2026-03-01", { a: ["owls"] });
  round("2026-03-02", { a: ["owls"] });
  const step = () => search("owls", { buildMs: 0 });
  step();
  const partial = { hits: [{ runId: 2 }], indexing: { runsDone: 1, runsTotal: 2 } };
  expect(step()).toMatchObject(partial);
  const other = new Database(join(home.cacheDir, "search.db")).exec("BEGIN IMMEDIATE; DELETE FROM entries");
  expect(search("owls")).toMatchObject(partial);
  other.close();
  step();
  expect(step()).toMatchObject({ hits: [{ runId: 2 }, { runId: 1 }], indexing: null });
});

test("the index is private, and is rebuilt if it is gone, damaged, or of another build or store", () => {
  const { home, round, search } = playedStore();
  round("2026-03-01", { a: ["apple"] });
  const file = join(home.cacheDir, "search.db");
  const harms = [
    () => rmSync(home.cacheDir, { recursive: true, force: true }),
    () => writeFileSync(file, "not a database"),
    () => truncateSync(file, 0),
    () => truncateSync(file, 9000),
    () => writeFileSync(file, readFileSync(file).fill(0xff, 2 * 4096)),
    () => writeFileSync(join(home.cacheDir, "search.lock"), "junk"),
    () =>
      new Database(file)
        .exec("INSERT INTO tokens (tokens) VALUES ('delete-all'); UPDATE origin SET build = 'old'")
        .close(),
  ];
  for (const harm of harms) {
    harm();
    expect(search("apple").hits, String(harm)).toHaveLength(1);
  }
  expect([file, home.cacheDir].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
  expect(existsSync(`${file}-wal`)).toBe(false);

  // The same ids and times, as after a restore.
  const twin = playedStore(undefined, home.cacheDir);
  twin.round("2026-03-01", { a: ["mango"] });
  expect([twin.search("apple").hits.length, twin.search("mango").hits.length]).toEqual([0, 1]);
});

test("sources counts by host and agent, and a new watch list covers old runs", () => {
  const { round, sources } = playedStore();
  round("2026-03-01", {
    a: [tool("search owls site:odds.example OR site:news.example"), tool("fetch https://news.example/a")],
    b: ["I might read https://prose.example/"],
  });
  round("2026-03-02", { b: [tool("$ curl https://www.odds.example/x"), tool("fetch https://news.example/b")] });
  expect(sources()).toMatchObject({ uses: [], totals: { hosts: 3, searches: 1, uses: 0 } });

  const watched = ["odds.example/x"];
  expect(sources({ watched })).toMatchObject({
    hosts: [
      { host: "www.odds.example", count: 1, agents: ["b"], flagged: true },
      { host: "news.example", count: 3, agents: ["a", "b"], flagged: false },
      { host: "odds.example", count: 1, agents: ["a"], flagged: false },
    ],
    searches: [{ runId: 1, agent: "a", query: "owls site:odds.example OR site:news.example" }],
    uses: [{ runId: 3, kind: "command", text: "https://www.odds.example/x", eventIndex: 0 }],
    agents: [
      { agent: "a", runs: 1, searches: 1, addresses: 3, flagged: 0 },
      { agent: "b", runs: 2, searches: 0, addresses: 2, flagged: 1 },
    ],
  });
  expect(sources({ host: "odds.example" }).uses.map(({ runId }) => runId)).toEqual([3, 1]);
  expect(["dds", "dds.example"].map((host) => sources({ host }).totals.hosts)).toEqual([2, 0]);
  expect(sources({ runId: 3 }).uses.map(({ kind }) => kind)).toEqual(["fetch", "command"]);
  expect(sources({ host: "new.example" })).toMatchObject({ hosts: [], nearestHost: "news.example" });
  expect(sources({ limit: 1 })).toMatchObject({ hosts: [{ host: "news.example" }], totals: { hosts: 3 } });
});
