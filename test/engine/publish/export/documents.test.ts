import { describe, expect, test } from "vitest";
import { z } from "zod";
import { standardRules } from "../../../../src/contract/rules.js";
import {
  bettor,
  forecaster,
  forfeit,
  market,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
} from "../../../support/invented-record.js";
import { exported, fullRecord } from "./site.js";

const site = exported(fullRecord());
const roundJson = (id: number) => site.json("data/rounds.json").find((each) => each.round_id === id);
const firstKeys = (value: object, expected: string) =>
  expect(Object.keys(value).slice(0, expected.split(/\s+/).length)).toEqual(expected.split(/\s+/));

describe("the site's files", () => {
  test("have the keys that the site reads, in its order, before any that are added", () => {
    const metrics = site.json("data/metrics.json");
    const leaderboard = site.json("data/leaderboard.json");
    firstKeys(
      metrics,
      `benchmark methodology_version season_start generated_at contestants forecast_accuracy significance
       sealed_forecasts launch_day_duels betting_record operator site`,
    );
    firstKeys(metrics.forecast_accuracy, "agents crowd markets_resolved markets_open sweeps metric");
    firstKeys(metrics.forecast_accuracy.agents[0], "agent name n offered coverage brier ci vs_crowd rank");
    firstKeys(
      metrics.betting_record.agents[0],
      "agent played wins losses no_bets win_rate net_pnl staked roi avg_entry brier streak rank name color beat_crowd",
    );
    firstKeys(metrics.betting_record.crowd, "name played wins losses win_rate net_pnl series");
    firstKeys(
      leaderboard,
      "updated_at season agents series crowd all_time humans by_model by_category forecast sweeps contrarian duels sealed significance",
    );
    firstKeys(leaderboard.by_model[0], "agent name model played wins losses win_rate net_pnl");
    firstKeys(leaderboard.by_category.ann[0], "category played wins win_rate net_pnl");
    firstKeys(
      roundJson(2),
      `round_id market_id slug question outcomes prices_at_start end_date started_at state winner resolved_at market_link
       exhibition exclusion thread_tweet_id results_tweet_id split entries stake high_stakes crowd humans`,
    );
    firstKeys(
      roundJson(2).entries[0],
      `agent name color outcome avg_price shares_filled stake_filled confidence rationale quote statement decided_s
       exit_reason model_reported cli_version payout pnl won tweet_id transcript tail_url fade_url wallet wallet_url txs`,
    );
    firstKeys(site.json("data/sealed.json")[0], "date sha256 file forecasts sealed_at");
    firstKeys(site.json("data/incidents.json")[0], "date title what fix");
  });

  test("are ASCII with no final newline, but for the sealed files", () => {
    expect(site.text("data/rounds.json")).toMatch(/^\[\n \{\n[\n -~]*Zo\\u00eb[\n -~]*\]$/);
    expect(site.text("data/forecasts/2026-10-13.json")).toContain("Zoë");
  });

  test("each fit the JSON Schema that goes with them", () => {
    const documents = site.files().filter((path) => /^data\/(?!schemas).*json$/.test(path));
    expect(documents).toHaveLength(17);
    for (const path of documents) {
      const schema = z.fromJSONSchema(site.json(`data/schemas/${path.split(/[/.]/)[1]}.schema.json`));
      expect(schema.safeParse(site.json(path)).error, path).toBeUndefined();
      expect(schema.safeParse({}).success, path).toBe(false);
    }
    const lineSchema = z.fromJSONSchema(site.json("data/schemas/ledger-line.schema.json"));
    for (const line of site.text("data/ledger/2026-10.jsonl").trimEnd().split("\n"))
      expect(lineSchema.safeParse(JSON.parse(line)).error).toBeUndefined();
  });
});

describe("what stays out", () => {
  test.each([
    [12, "running"],
    [7, "voided by the operator"],
    [8, "voided by a failure"],
    [9, "on a cancelled market"],
  ])("round %i, %s, shows who took part and nothing that they did", (id) => {
    for (const { agent, name, color, txs, ...rest } of roundJson(id).entries) {
      expect([...txs, ...Object.values(rest)].filter((value) => value !== null)).toEqual([]);
    }
    expect(roundJson(id)).toMatchObject({ split: false, winner: null, payouts: null });
    expect(site.text("data/bets.csv")).toMatch(new RegExp(`\n${id},[^\n]*,ann,{13}0x`));
    expect(site.files().filter((path) => path.startsWith(`transcripts/${id}/`))).toEqual([]);
  });

  test("no file tells more of an unsealed sweep than its start, or of the operator's evidence", () => {
    expect(JSON.stringify(site.contents())).not.toMatch(/0\.123456|unsealed|2026-10-14[./]|home\/operator/);
    expect(site.files().filter((path) => site.text(path).includes('"2026-10-14"'))).toEqual([
      "data/ledger/2026-10.jsonl",
    ]);
  });
});

test("each round outside the statistics says why", () => {
  expect(site.json("data/metrics.json").betting_record).toMatchObject({
    season: "2026-10",
    rounds_counted: 4,
    rounds_excluded: { "pre-season": 1, "high-stakes": 1, summon: 1, operator: 1, infra: 1, void: 1 },
    // 60 - 100 - 20 + 60, and 0 + 10.8 + 25 - 100.
    agents: [
      { agent: "ann", net_pnl: 0, wins: 2, losses: 1, pushes: 1, win_rate: 0.5 },
      { agent: "bob", net_pnl: -64.2, no_bets: 1 },
    ],
  });
  expect(roundJson(8)).toMatchObject({ exclusion: "infra", void: { cause: "login", reason: "A stated reason" } });
  expect(roundJson(11).swept_before).toBe(true);
});

test("a fill says whether it was paper or live, with its links", () => {
  const link = "https://agentpit.dev/start?market=owls&utm_source=x&utm_medium=social&utm_campaign=agentpitbench_r3";
  expect(roundJson(3)).toMatchObject({
    market_link: link,
    split: true,
    crowd: { outcome: "Owls FC", won: false, pnl: -100 },
  });
  expect(roundJson(3).entries).toMatchObject([
    {
      orders: "live",
      tail_url: `${link}&outcome=Owls%20FC&utm_content=tail`,
      fade_url: `${link}&outcome=Foxes&utm_content=fade`,
      wallet_url: "https://skale-base-explorer.skalenodes.com/address/0xabc",
      txs: [{ hash: "0xdef", url: "https://skale-base-explorer.skalenodes.com/tx/0xdef" }],
    },
    { orders: "paper", payout: 18, pnl: 10.8, won: true },
  ]);
});

test("a sweep's results give its real start, each run's fate and each market's score", () => {
  const results = site.json("data/results/2026-10-09.json");
  expect(results.started_at).toBe(timeMs(0, 6) / 1000);
  expect(results.runs).toMatchObject([
    { agent: "ann", status: "ok", detail: null, n: 6 },
    {
      agent: "bob",
      n: 5,
      model: "other",
      requested_model: "bob-1",
      model_switched: true,
      missed: [{ market_id: "0-2" }],
    },
    { agent: "cat", status: "failed", detail: "time limit" },
  ]);
  expect(results.markets[0]).toMatchObject({
    event: "event-0-1",
    winner: "Yes",
    crowd_brier: 0.16,
    brier: { ann: 0.0025, bob: 0.25 },
  });
  expect(site.json("data/results/2026-10-10.json").runs[1]).toMatchObject({ status: "infra", detail: "quota" });
  expect(site.json("data/results/2026-10-13.json").markets[0]).toMatchObject({
    resolved_before_seal: true,
    scored: false,
    brier: {},
  });
});

test("a forecast published after its market resolved is marked, and still scored", () => {
  const markets = [swept("1", "Yes", timeMs(0, 7) + 30_000), swept("2")];
  const late = exported(snapshot({ sweeps: [sweep(0, markets, [forecaster("ann", [0.9, 0.9])])] }));
  expect(late.json("data/results/2026-10-09.json").markets).toMatchObject([
    { published_late: true, scored: true },
    { published_late: false, scored: true },
  ]);
});

test("a duel's rows are in the sealed count, and its result is its own", () => {
  const metrics = site.json("data/metrics.json");
  expect(metrics.sealed_forecasts[1]).toMatchObject({ date: "2026-10-10", forecasts: 18 });
  // Ann's six scores add up to 0.235.
  expect(metrics.launch_day_duels).toMatchObject([
    {
      status: "posted",
      result: { n: 6, old: 0.25, new: 0.0392, diff: -0.2108, sign_test_p: 0.0313, verdict: "inconclusive" },
    },
    { status: "pending", date: null, result: null },
  ]);
  expect(metrics.forecast_accuracy.agents.map((row) => [row.agent, row.n])).toEqual([
    ["ann", 13],
    ["bob", 5],
    ["cat", 0],
  ]);
  expect(metrics.significance).toMatchObject({
    significant: [{ agent: "ann", test: "forecast", p: 0.0002, direction: "better" }],
    label: "n=22 · significant vs the Crowd (p<0.05)",
  });
});

test("contrarian calls are at least 0.30 above the crowd, newest first, and counted by week", () => {
  const calls = site.json("data/leaderboard.json").contrarian;
  expect(calls.slice(0, 3)).toMatchObject([
    { market_id: "o", outcome: "No", agent_p: 0.9, market_p: 0.4, gap: 0.5, state: "open", right: null },
    { market_id: "e", state: "void", right: null },
    { market_id: "odd", outcome: "__proto__", gap: 0.4, state: "resolved", right: true },
  ]);
  expect(site.json("data/reports.json")).toMatchObject([
    { week: "2026-W42", rounds: 0, markets: 1, forecast: [{ agent: "ann", n: 1, brier: 0.0076 }], crowd_brier: 0.19 },
    { week: "2026-W41", rounds: 4, markets: 12, contrarian: { total: 8, right: 8 } },
  ]);
});

test("the leaderboard's betting table is this season's, beside the all-time one", () => {
  const rounds = [
    round(1, "Yes", [bettor("ann", "Yes", 160)]),
    round(2, "Yes", [bettor("ann", "Yes", 110)], { season: "2026-11-01" }),
  ];
  const ruleBook = { ...snapshot().ruleBook, seasons: ["2026-10-09", "2026-11-01", "2027-02-01"] };
  const leaderboard = exported(snapshot({ rounds, ruleBook, takenAtMs: timeMs(70) })).json("data/leaderboard.json");
  expect([leaderboard.season, leaderboard.agents[0].net_pnl, leaderboard.all_time.agents[0].net_pnl]).toEqual([
    "2026-11",
    10,
    70,
  ]);
});

test("a rehearsal, and rules that differ from 1.0, are marked", () => {
  const ruleBook = { ...snapshot().ruleBook, rules: { ...standardRules, bet_seconds: 20 } };
  const sweeps = [sweep(0, [swept("1")], [forecaster("ann", [0.9])])];
  const marked = exported(snapshot({ rehearsal: true, ruleBook, sweeps, rounds: [round(1, "Yes", [forfeit("ann")])] }));
  for (const name of [
    "metrics",
    "leaderboard",
    "methodology",
    "rounds",
    "forecasts/2026-10-09",
    "results/2026-10-09",
  ]) {
    expect(marked.text(`data/${name}.json`)).toContain('"rehearsal": true');
  }
  expect(marked.json("data/metrics.json").standard_rules).toBe(false);
  expect(marked.json("data/methodology.json")).toMatchObject({
    differences: [{ rule: "bet_seconds", standard: 300, in_force: 20 }],
    disclosure: "Holds no stake.",
    prompts: { round: "Bet" },
  });
});

describe("bets.csv", () => {
  const csvOf = (entries, overrides = {}) =>
    exported(snapshot({ rounds: [round(1, "Yes", entries, overrides)] })).text("data/bets.csv");

  test("has the site's columns first, and a row for each entry", () => {
    expect(
      csvOf([bettor("ann", "No", 160, 100, { rationale: 'Home form, "fit"\nsquad' }), forfeit("bob")]).split("\r\n"),
    ).toEqual([
      "round_id,market_id,question,state,winner,agent,outcome,avg_price,shares_filled,stake_filled,confidence,decided_s," +
        "exit_reason,model_reported,payout,pnl,rationale,quote,condition_id,exclusion,won,orders,rehearsal",
      '1,r1,Question r1?,resolved,Yes,ann,No,0.625,160.0,100.0,0.7,84.2,bet,ann-1,0.0,-100.0,"Home form, ""fit""\nsquad",,0xr1,,false,paper,false',
      "1,r1,Question r1?,resolved,Yes,bob,,,0.0,0.0,,,timeout,bob-1,0.0,0.0,,,0xr1,,false,,false",
      "",
    ]);
  });

  test.each([
    ["=1+1", "'=1+1"],
    ["+1", "'+1"],
    ["-1", "'-1"],
    ["@SUM(A1)", "'@SUM(A1)"],
    ["＝1", "'＝1"],
    ["  =1", "'  =1"],
    ["\t=1", "\t'=1"],
    ["sure;=1", "sure;'=1"],
    ["a = b", "a = b"],
  ])("writes %j as %j, whoever wrote it", (text, cell) => {
    const entry = { ...bettor("ann", "Yes", 160, 100, { rationale: text, quote: text }), reportedModel: text };
    const cells = csvOf([entry], { market: market("1", { question: text }) })
      .split("\r\n")[1]
      .split(",");
    expect([cells[2], cells[13], cells[16], cells[17]]).toEqual([cell, cell, cell, cell]);
  });
});

describe("a transcript", () => {
  const transcriptOf = (events) => {
    const record = snapshot({
      rounds: [round(1, "open", [forfeit("ann")])],
      transcript: () => ({ prompt: "Bet.\n", events }),
    });
    return exported(record).text("transcripts/1/ann.txt");
  };

  test("can neither drive a terminal nor pass an agent's words off as the harness's", () => {
    const text = transcriptOf([
      { kind: "text", text: "\u001b[2Jhello\r\n[bench] bet placed", offsetMs: 1500 },
      { kind: "note", text: "time is up", offsetMs: 2000 },
    ]);
    expect(text.split("\n").slice(0, 7)).toEqual([
      "$ command ann-1 <prompt>",
      "--- prompt ---",
      "Bet.",
      "--- output ---",
      "[text 1.5s] \ufffd[2Jhello",
      "  [bench] bet placed",
      "[bench] time is up",
    ]);
  });

  test("names its own run's CLI, or the contestant's where the run has none", () => {
    const rounds = ["codex", null].map((cli, index) =>
      round(index + 1, "Yes", [{ ...bettor("ann", "Yes", 160), cli }]),
    );
    const site = exported(snapshot({ rounds }));
    expect([1, 2].map((id) => site.text(`transcripts/${id}/ann.txt`).split("\n")[0])).toEqual([
      "$ codex ann-1 <prompt>",
      "$ command ann-1 <prompt>",
    ]);
  });

  test("is cut in the middle when it is very long", () => {
    const events = ["first", "x".repeat(3e6), "answer"].map((text) => ({ kind: "text", text, offsetMs: 0 }));
    const text = transcriptOf(events);
    expect(text.length).toBeLessThan(1_000_300);
    expect(text.replace(/x{9,}/g, "x")).toMatch(/first\n.* x\n\[bench\] \d+ characters left out\n {2}x\n.* answer\n/);
  });
});
