import { expect, test } from "vitest";
import { wordedChange } from "../../src/record/codes/change-codes.js";
import { incidentCodes, wordedIncident } from "../../src/record/codes/incident-codes.js";
import { methodologyChangelog } from "../../src/record/facts/methodology-changelog.js";
import { secondCorrectionEntries } from "../../src/record/legacy/corrections.js";
import { english } from "../../src/site/language/language.js";
import { englishWords, wordsIn } from "../../src/site/language/words.js";
import { changeNews } from "../../src/site/news/changes.js";
import { incidentNews } from "../../src/site/news/incidents.js";
import { stepNews } from "../../src/site/news/steps.js";
import { bettor, forecaster, market, round, snapshot, sweep, swept, timeMs } from "../support/invented-record.js";
import { brokenLinksOf, siteOf, wordsOf } from "./sites.js";

const foreignWords = wordsIn({ ...english, code: "tr" });
const textOf = ({ title, sentences, points }) => [title, ...sentences, ...points].join(" | ");
const markedAsEnglish = (text: string) => expect.objectContaining({ props: { lang: "en", children: text } });

function incident(code: string, params, id = 1) {
  const times = { openedAtMs: timeMs(3), closedAtMs: timeMs(3) };
  return { id, roundId: null, evidence: null, ...times, ...wordedIncident({ code, params }) };
}

function step(action: string, subject: string, reason: string | null = null, atMs = timeMs(3)) {
  return { id: 1, atMs, actor: "operator", action, subject, reason };
}

const place = (name: string, changed = {}) => ({
  ...{ agent: name, name, rank: 1, rank_range: [1, 2], rank_score: -0.01, coverage: 1, answered: 1 },
  ...{ verdict: "better", confirmed: false, beats_names: [], ...changed },
});

/** Enough for any code. */
const params = {
  ...{ round_id: 1, date: "2026-10-09", reason: "Bad prices", agent: "ann", name: "Ann", cause: "login" },
  ...{ market_id: "7", question: "Rain?", sweep_date: null, profits: null, exchange_unreachable: false },
  ...{ markets: 5, known_results: 0, before: [], after: [], void_code: "market_cancelled", void_params: {} },
  ...{ minutes: 90, late: true, days: 2, retry_days: 30, why: "paused", run_id: 3, path: "transcripts/a.txt" },
  ...{ rounds: 1, sweeps: 2, has_live_bets: true, lost_void_rounds: 1, lost_transcripts: 1, authority: "tsa.example" },
  ...{ latest_at_ms: timeMs(9), last_export_at_ms: timeMs(2) },
};
const ownParams = {
  sweep_runs_lost: { runs: [{ agent: "ann", name: "Ann", cause: "login", self_reported: true }] },
  agent_not_answering: { runs: 5 },
  sweeps_missed: { from: "2026-10-10", to: "2026-10-11" },
  result_corrected: {
    from: { state: "won", winner: "Yes", resolved_at_ms: timeMs(1) },
    to: { state: "split", winner: null, resolved_at_ms: timeMs(2) },
  },
};

test.each(Object.keys(incidentCodes))("%s is told from its params, with no command for the operator", (code) => {
  const recorded = { ...incident(code, { ...params, ...ownParams[code] }), title: "RECORDED" };
  expect(textOf(incidentNews(recorded, englishWords))).not.toMatch(/RECORDED|`|pitboss|undefined|\[object|[{}]/);
});

test("a void gives the reason and what changed, and nothing that stayed", () => {
  const before = [place("Ann"), place("Bob", { rank: 2 })];
  const after = [place("Ann", { rank_score: -0.02, confirmed: true, beats_names: ["Bob"] }), before[1]];
  const choice = { ...params, market_id: null, agent: null, name: null, known_results: 3, before, after };
  expect(incidentNews(incident("sweep_voided_by_operator", choice), englishWords)).toEqual({
    title: "The operator voided the sweep of 9 October 2026",
    sentences: ["It counts for nobody.", "Results already known: 3 of 5.", "The operator’s reason: “Bad prices”"],
    points: [
      "Ann’s gap to the crowd, as ranked (lower is better): -0.0100 → -0.0200",
      "Ann’s verdict against the crowd: looks better, not confirmed → confirmed better",
      "Ann now beats Bob",
    ],
  });
});

test.each([
  ["no code", { code: null, params: null }],
  ["an unknown code", { code: "constructor" }],
  ["a param of the wrong type", { params: { date: 7 } }],
  ["a date that is none", { params: { date: "2026-13-45" } }],
  ["an unknown void", { code: "round_void", params: { round_id: 1, void_code: "new", void_params: {} } }],
])("an incident with %s is given as written, and marked as English", (_, changed) => {
  const recorded = { ...incident("sweep_discarded", params), ...changed };
  const { title, sentences } = incidentNews(recorded, foreignWords);
  expect(title).toEqual(markedAsEnglish(recorded.title));
  expect(sentences).toContainEqual(markedAsEnglish(recorded.what));
});

test("the shipped changelog and every correction are messages", () => {
  for (const entry of methodologyChangelog) {
    expect(changeNews({ ...entry, code: null, params: null }, foreignWords).title).toBeTypeOf("string");
  }
  for (const params of secondCorrectionEntries()) {
    const { points } = changeNews(wordedChange({ code: "rules_corrected", params }), foreignWords);
    expect(points).toHaveLength(params.corrections.length);
  }
});

test("an amendment names each rule by its meaning", () => {
  const params = { rules: [{ rule: "stake", from: 100, to: 50 }], reworded_prompts: ["highStakes"], reason: "Cost" };
  expect(textOf(changeNews(wordedChange({ code: "rules_amended", params }), englishWords))).toBe(
    "The operator amended the rules | The operator’s reason: “Cost” | Tokens in a bet: 100 → 50 | Reworded: What is added in a high-stakes round",
  );
});

test.each([
  [step("round", "round 4"), "The operator started round 4 by hand"],
  [step("sweep", "sweep of 2026-10-09"), "The operator started the sweep of 9 October 2026 by hand"],
  [
    step("pause", "play", "until 2026-10-12 08:00 UTC: Moving"),
    "The operator paused play | The pause was set to end on 12 Oct 2026, 08:00 UTC. | The operator’s reason: “Moving”",
  ],
  [step("sweep", "sweep of never"), "sweep: sweep of never"],
])("the operator's step is a sentence: %#", (entry, text) => {
  expect(textOf(stepNews(entry, englishWords))).toBe(text);
});

test("an incident links to its round and its sweep, if they have pages", () => {
  const site = siteOf(
    snapshot({
      sweeps: [sweep(0, [swept("a")], [forecaster("ann", [0.7])])],
      rounds: [round(1, "Yes", [bettor("ann", "Yes", 160)])],
      incidents: [
        incident("round_void_reversed", { round_id: 1, reason: "Wrong", profits: null, exchange_unreachable: false }),
        incident("sweep_sealed_late", { date: "2026-10-09", minutes: 90 }, 2),
        incident("sweep_without_markets", { date: "2026-10-10" }, 3),
      ],
    }),
  );
  expect(site.text("incidents.html")).toContain('href="rounds/1.html"');
  expect(site.text("incidents.html")).toContain('href="sweeps/2026-10-09.html"');
  expect(brokenLinksOf(site).filter((link) => link.includes("incident"))).toEqual([]);
});

test("an incident names a question and a run as a reader knows them, and its play's page gives its title", () => {
  const incidents = [
    incident("sweep_voided_by_operator", { ...params, round_id: null, market_id: "m77", agent: null, name: null }),
    incident("transcript_withdrawn", { run_id: 2, reason: "A key", path: "transcripts/1/ann.txt" }, 2),
    incident("redeeming_abandoned", { agent: "ann", market_id: "m88", days: 30 }, 3),
    incident("transcript_withdrawn", { run_id: 1, reason: "A key", path: "transcripts/sweep/2026-10-09/ann.txt" }, 4),
  ];
  const site = siteOf(
    snapshot({
      sweeps: [sweep(0, [swept(market("m77", { question: "Rain?" }))], [forecaster("ann", [0.7])])],
      rounds: [round(1, "Yes", [bettor("ann", "Yes", 160)], { market: market("m88", { question: "Snow?" }) })],
      incidents,
    }),
  );
  const [page, feed] = [wordsOf(site, "incidents.html"), site.text("feed.xml")];
  for (const text of [page, feed]) {
    expect(text).not.toMatch(/m77|m88|\.txt/);
    expect(text).toContain("the transcript of ann in round 1.");
    expect(text).toContain("the transcript of ann in the sweep of 9 October 2026.");
  }
  expect(page).toContain("Rain?");
  expect(site.text("incidents.html").match(/href="rounds\/1\.html"/g)).toHaveLength(2);
  for (const question of ["Rain?", "Snow?"]) expect(feed).toContain(`<summary>The question: “${question}”`);
  expect(wordsOf(site, "sweeps/2026-10-09.html")).toContain(
    "Incident 1: The operator voided a question in the sweep of 9 October 2026",
  );
  expect(wordsOf(site, "rounds/1.html")).toContain("Incident 2: The operator withdrew a transcript");
  expect(wordsOf(site, "methodology.html")).toContain("its picks leave this site, but earlier copies keep them");
});

test("taking back a void moves the feed and the round's entry forward", () => {
  const audit = [
    step("void", "round 1", "Why", timeMs(5)),
    { ...step("unvoid", "round 1", "Wrong", timeMs(6)), id: 2 },
  ];
  const site = siteOf(snapshot({ rounds: [round(1, "Yes", [bettor("ann", "Yes", 160)])], audit }));
  const timesMs = [...site.text("feed.xml").matchAll(/<updated>(.*?)</g)].map(([, time]) => Date.parse(time));
  expect(timesMs).toEqual([timeMs(6), timeMs(6)]);
});
