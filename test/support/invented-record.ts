// Builders for small records, for the tests of statistics and of the export.

import { unknownUsage } from "../../src/contract/agent.js";
import type { Market, MarketStatus } from "../../src/contract/market.js";
import type { Bet, Entry, Round, Run, Sweep, SweepRun, SweptMarket } from "../../src/contract/records.js";
import { standardRules } from "../../src/contract/rules.js";
import { dateOf, dayMs, hourMs, toMicros } from "../../src/contract/units.js";
import { publicRecordOf } from "../../src/engine/publish/disclose.js";
import type { Snapshot } from "../../src/engine/publish/snapshot.js";
import { sealSweep } from "../../src/record/documents/sealed-file.js";
import { methodologyChangelog } from "../../src/record/facts/methodology-changelog.js";
import { currentFormat, type Format } from "../../src/record/formats.js";
import { type ChainedLine, lineAfter } from "../../src/record/ledger/chain.js";
import { pastEvents } from "../../src/record/legacy/past-events.js";
import { scoreBet } from "../../src/record/rules/scoring.js";
import { groupBy } from "../../src/record/stats/aggregate.js";
import { marketOf } from "./markets.js";

export const season = "2026-10-09";
export const publisher = {
  operator: "Example Labs",
  site: "https://bench.example",
  disclosure: "Holds no stake.",
  transcriptDays: null,
  languages: ["en"],
  source: "https://code.example/pitboss.git",
};

let lastRunId = 0;

/** Days and hours from the start of the season. */
export function timeMs(day: number, hour = 0) {
  return Date.parse(season) + day * dayMs + hour * hourMs;
}

export function contestant(key: string) {
  const name = key.toUpperCase();
  return {
    key,
    name,
    color: "#112233",
    cli: "command" as const,
    model: `${key}-1`,
    modelName: `${name} 1`,
    reasoning: null,
  };
}

export function market(id: string, overrides: Partial<Market> = {}): Market {
  const names = { slug: `slug-${id}`, event: `event-${id}` };
  return marketOf(id, { ...names, tokens: ["yes", "no"], closesAtMs: timeMs(5), ...overrides });
}

/** An outcome's label, or `open`, `void` or `split`. */
function statusOf(listed: Market, ending: string, resolvedAtMs: number): MarketStatus {
  if (ending === "open" || ending === "void") return { state: ending, result: null };
  const winner = ending === "split" ? null : ending;
  const payoutsMicros = listed.outcomes.map((outcome) => (winner === null ? 500_000 : outcome === winner ? 1e6 : 0));
  return { state: "resolved", result: { payoutsMicros, winner, resolvedAtMs } };
}

export function swept(listed: Market | string, ending = "Yes", resolvedAtMs = timeMs(10_000)): SweptMarket {
  const built = typeof listed === "string" ? market(listed) : listed;
  return {
    market: built,
    pricesAtEndMicros: null,
    closingPricesMicros: null,
    status: statusOf(built, ending, resolvedAtMs),
    resolvedBeforeSeal: false,
    void: null,
  };
}

function run(agent: string): Run {
  lastRunId += 1;
  return {
    runId: lastRunId,
    agent,
    name: agent.toUpperCase(),
    requestedModel: `${agent}-1`,
    reportedModel: `${agent}-1`,
    modelSwitched: false,
    cliVersion: "1.0",
    usage: unknownUsage,
    failure: null,
  };
}

/** A number is the probability of the first of two outcomes, and null is a miss. */
export function forecaster(
  agent: string,
  forecasts: (number | number[] | null)[],
  overrides: Partial<SweepRun> = {},
): SweepRun {
  const answers = forecasts.map((forecast) => {
    if (forecast === null) return { missed: "not answered" };
    return { probabilities: Array.isArray(forecast) ? forecast : [forecast, Number((1 - forecast).toFixed(6))] };
  });
  const status = forecasts.some((forecast) => forecast !== null) ? "ok" : "failed";
  return { ...run(agent), status, timedOut: false, answers, selfReported: false, excused: null, ...overrides };
}

export function lockedOut(agent: string): SweepRun {
  const failure = { cause: "usage-limit" as const, detail: "/home/operator/private", resetsAtMs: null };
  return forecaster(agent, [], { status: "infra", failure });
}

/** `snapshot` seals it at 07:00, unless `endedAtMs` is null. */
export function sweep(day: number, markets: SweptMarket[], runs: SweepRun[], overrides: Partial<Sweep> = {}): Sweep {
  const times = { startedAtMs: timeMs(day, 6), endedAtMs: timeMs(day, 7) };
  return {
    date: dateOf(timeMs(day)),
    season: day < 0 ? null : season,
    ...times,
    markets,
    runs,
    seal: null,
    void: null,
    ...overrides,
  };
}

export function bettor(
  agent: string,
  outcome: string,
  shares: number,
  cost = 100,
  overrides: Partial<Bet> = {},
): Entry {
  const fill = { limitMicros: 990_000, sharesMicros: toMicros(shares), costMicros: toMicros(cost) };
  const words = { confidence: 0.7, rationale: `Why ${agent} chose it`, quote: null };
  const bet: Bet = { outcome, ...fill, ...words, orders: "paper", wallet: null, transactions: [], decidedMs: 84_240 };
  return { ...run(agent), exitReason: "bet", bet: { ...bet, ...overrides }, score: null };
}

export function forfeit(agent: string): Entry {
  return { ...run(agent), exitReason: "timeout", bet: null, score: null };
}

/** Round N starts N hours into the season and resolves a day later. */
export function round(id: number, ending: string, entries: Entry[], overrides: Partial<Round> = {}): Round {
  const listed = overrides.market ?? market(`r${id}`);
  const status = statusOf(listed, ending, timeMs(1, id));
  const { result } = status;
  return {
    id,
    kind: "regular",
    season,
    state: result ? "resolved" : "awaiting_resolution",
    market: listed,
    status,
    stakeMicros: toMicros(100),
    sweptBefore: false,
    startedAtMs: timeMs(0, id),
    endedAtMs: timeMs(0, id + 0.1),
    void: null,
    entries: entries.map((entry) => ({ ...entry, score: result && scoreBet(entry.bet, listed.outcomes, result) })),
    ...overrides,
  };
}

export function voided(played: Round, cause: "operator" | "login" | "market" = "operator"): Round {
  return {
    ...played,
    state: "void",
    void: { cause, reason: "A stated reason", atMs: timeMs(3), selfReportedBy: null, code: null, params: null },
  };
}

/** Invented play keeps no rules, so its ledger is entered afterwards. To pass `verify` it then needs seals of format 1. */
export function snapshot(parts: Partial<Snapshot> = {}, sealFormat: Format = currentFormat): Snapshot {
  const { duels = [], rehearsal = false, roster = ["ann", "bob"].map(contestant) } = parts;
  const texts = new Map<string, string>();
  let previousSha256: string | null = null;
  const sweeps = (parts.sweeps ?? []).map((each) => {
    const { date, endedAtMs } = each;
    const input = { sweep: each, duels: duels.filter((duel) => duel.date === date), previousSha256, rehearsal };
    if (endedAtMs === null) return each;
    const { text, sha256, forecasts } = sealSweep(input, sealFormat);
    const seal = { date, sha256, previousSha256, forecasts, sealedAtMs: endedAtMs, publishedAtMs: endedAtMs + 60_000 };
    texts.set(date, text);
    previousSha256 = sha256;
    return { ...each, seal };
  });
  const record: Snapshot = {
    takenAtMs: timeMs(20),
    rehearsal,
    ruleBook: {
      rules: standardRules,
      prompts: { round: "Bet", sweep: "Forecast", highStakes: "More" },
      seasons: [season],
    },
    changelog: methodologyChangelog,
    correctedOn: null,
    roster,
    everyContestant: roster,
    revision: "invented",
    sweepsRevision: "invented",
    rounds: [],
    duels,
    incidents: [],
    audit: [],
    otherUsage: [],
    sealedText: (date) => texts.get(date) ?? "",
    transcript: (runId) => ({
      prompt: "The prompt\n",
      events: [{ kind: "text", text: `Output of ${runId}`, offsetMs: 1500 }],
    }),
    stampReply: () => Buffer.alloc(0),
    saltOf: (roundId) => `salt-${roundId}`,
    recoveredTranscript: () => null,
    transcriptFrame: () => null,
    headAtMs: null,
    ...parts,
    sweeps,
    sweepOn: (date) => sweeps.find((each) => each.date === date),
    ledger: () => pastLedgerOf(record),
  };
  return record;
}

/** The ledger of `earlier`, if there is one, and then whatever it lacks. */
function pastLedgerOf(record: Snapshot, earlier?: Snapshot) {
  const eventsOf = (each: Snapshot) => {
    const changes = each.changelog.filter(({ source }) => source !== "methodology");
    const incidents = each.incidents.map((incident) => ({ ...incident, subject: "invented" }));
    return pastEvents({ ...each, venue: null, vetoes: [], changes, incidents }, each.takenAtMs);
  };
  const events = [...(earlier ? eventsOf(earlier) : []), ...eventsOf(record)];
  const lines: ChainedLine[] = [];
  for (const event of new Map(events.map((each) => [JSON.stringify(each), each])).values())
    lines.push(lineAfter(lines.at(-1) ?? null, event));
  const files = [...groupBy(lines, ({ month }) => month)].map(([month, own]) => ({
    month,
    lastSha256: own.at(-1)?.sha256,
    text: () => own.map(({ text }) => `${text}\n`).join(""),
  }));
  return { head: lines.at(-1) ?? null, files, stamps: [], sha256At: (seq: number) => lines[seq - 1]?.sha256 ?? null };
}

/** The later record, with a ledger that extends the earlier one's. */
export function following(earlier: Snapshot, later: Snapshot): Snapshot {
  return { ...later, ledger: () => pastLedgerOf(later, earlier) };
}

export function publicRecord(parts: Partial<Snapshot> = {}) {
  return publicRecordOf(snapshot(parts));
}
