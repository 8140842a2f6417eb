// Invented records, each of which a test can bend to its case.
import { unknownUsage } from "../../src/contract/agent.js";
import type { Candidate } from "../../src/contract/answers.js";
import type { RosterEntry } from "../../src/contract/contestant.js";
import type { Digest, RecentRun } from "../../src/contract/digest.js";
import type { LivePlay, LiveRun } from "../../src/contract/live.js";
import type { Market } from "../../src/contract/market.js";
import type { AgentProfile } from "../../src/contract/profile.js";
import type { Bet, Entry, Incident, Round, Run, Sweep } from "../../src/contract/records.js";
import type { Series, Standings } from "../../src/contract/standings.js";
import type { Status } from "../../src/contract/status.js";
import { dayMs, hourMs } from "../../src/contract/units.js";
import { marketOf } from "../support/markets.js";

export const nowMs = Date.parse("2026-10-20T14:02:11Z");
export const sinceMs = Date.parse("2026-10-16T18:02:00Z");
export const sealHash = "0123456789abcdef".repeat(4);

export const roster = ["Claude", "Codex", "Gemini", "Grok"].map((name): RosterEntry => {
  const key = name.toLowerCase();
  return { key, name, color: "#888888", cli: "command", model: `${key}-1`, modelName: `${name} 1`, reasoning: "max" };
});

export function aStatus(changes: Partial<Status> = {}): Status {
  return {
    version: "0.0.0",
    engine: "running",
    mode: "paper",
    venue: "agentpit",
    nowMs,
    clockSkips: true,
    unconfined: false,
    finished: false,
    season: 1,
    paused: false,
    slots: { used: 3, open: 3, perDay: 5 },
    runningRounds: [],
    runningSweep: null,
    pendingRounds: 0,
    nextRound: { atMs: Date.parse("2026-10-20T14:24:00Z"), why: "the next slot opens at 14:24" },
    nextSweep: { atMs: Date.parse("2026-10-21T06:00:00Z"), why: "daily at 06:00" },
    holds: { round: [], sweep: [] },
    selfCheck: { ok: true, atMs: nowMs - hourMs, checks: [], retryAtMs: null },
    openIncidents: [],
    lastIncidentId: 0,
    pendingAmendments: [],
    roster,
    pause: null,
    warnings: [],
    budget: [],
    plan: { rounds: 5, runs: 24, selfChecks: 24, sweepUsd: null, roundUsd: null, dayUsd: null, unknownFor: [] },
    lastSeal: null,
    stamps: null,
    publishing: null,
    restoredCopy: false,
    room: { store: { bytes: 0, bytesPerDay: null }, site: null, disks: [], githubPages: null },
    lastBackup: null,
    ...changes,
  };
}

export function aMarket(changes: Partial<Market> = {}): Market {
  const names = { slug: "derby", event: "derby", question: "Owls vs. Foxes" };
  const trading = { outcomes: ["Owls", "Foxes"], prices: [0.62, 0.38], volume24h: 1200 };
  return marketOf(changes.id ?? "7", { ...names, ...trading, closesAtMs: nowMs + 2.5 * hourMs, ...changes });
}

export function aCandidate(changes: Partial<Candidate> = {}): Candidate {
  const marks = { sharesId: false, eventPlayedToday: false, tooWideToSweep: false, sweep: null };
  return { ...aMarket(changes), eligible: true, reasons: [], subjectWords: [], ...marks, ...changes };
}

export const aBet: Bet = {
  outcome: "Owls",
  confidence: 0.7,
  rationale: "Two starters are out, which the price misses.",
  quote: "Hoot.",
  limitMicros: 680_000,
  sharesMicros: 158_730_000,
  costMicros: 100_000_000,
  orders: "paper",
  wallet: null,
  transactions: [],
  decidedMs: 91_000,
};

/** The runs of play 4 are 40 to 43. */
function runsOf(playId: number): Run[] {
  return roster.map(({ key, name, model }, index) => ({
    runId: playId * 10 + index,
    agent: key,
    name,
    requestedModel: model,
    reportedModel: model,
    modelSwitched: false,
    cliVersion: "2.1.0",
    usage: index === 0 ? { inputTokens: 12_300, outputTokens: 950, costUsd: 0.42 } : unknownUsage,
    failure: null,
  }));
}

/** It awaits its result. The last agent forfeited. */
export function aRound(id: number, changes: Partial<Round> = {}): Round {
  const entries = runsOf(id).map(
    (run, index): Entry => ({
      ...run,
      exitReason: index < 3 ? "bet" : "timeout",
      bet: index < 3 ? aBet : null,
      score: null,
    }),
  );
  return {
    id,
    kind: "regular",
    season: "2026-10-09",
    state: "awaiting_resolution",
    market: aMarket(),
    status: { state: "open", result: null },
    stakeMicros: 100_000_000,
    sweptBefore: false,
    startedAtMs: nowMs - hourMs,
    endedAtMs: nowMs,
    void: null,
    entries,
    ...changes,
  };
}

export function aResolvedRound(id: number, changes: Partial<Round> = {}): Round {
  const won = { payoutMicros: 158_730_000, profitMicros: 58_730_000, won: true };
  const forfeited = { payoutMicros: 0, profitMicros: 0, won: false };
  return aRound(id, {
    state: "resolved",
    status: { state: "resolved", result: { payoutsMicros: [1_000_000, 0], winner: "Owls", resolvedAtMs: nowMs } },
    entries: aRound(id).entries.map((entry) => ({ ...entry, score: entry.bet ? won : forfeited })),
    ...changes,
  });
}

export function aLiveRound(roundId: number, runs: Partial<LiveRun>[] = [], market = aMarket()): LivePlay {
  return {
    subject: { type: "round", roundId, kind: "regular", market, stakeMicros: 100_000_000 },
    allowanceMs: 300_000,
    elapsedMs: 108_000,
    runs: runsOf(roundId).map((run, index) => ({
      ...run,
      state: "running",
      bet: null,
      forecasts: null,
      exitCode: null,
      ...runs[index],
    })),
  };
}

export function aLiveSweep(): LivePlay {
  return { ...aLiveRound(900), subject: { type: "sweep", date: "2026-10-20", markets: 30 }, allowanceMs: 900_000 };
}

/** Two markets. The second agent missed one of them, and the last was lost to a dead login. */
export function aSweep(date = "2026-10-20"): Sweep {
  const markets = [
    aMarket({ prices: [0.66, 0.44] }),
    aMarket({ id: "8", question: "Will it snow?", outcomes: ["Yes", "No"] }),
  ];
  const [likely, unlikely] = [{ probabilities: [0.7, 0.3] }, { probabilities: [0.25, 0.75] }];
  const answers = [[likely, unlikely], [likely, { missed: "adds up to 1.4" }], [unlikely, unlikely], []];
  return {
    date,
    season: "2026-10-09",
    startedAtMs: nowMs,
    endedAtMs: nowMs,
    markets: markets.map((market) => ({
      market,
      status: { state: "open", result: null },
      pricesAtEndMicros: null,
      closingPricesMicros: null,
      resolvedBeforeSeal: false,
      void: null,
    })),
    runs: runsOf(900).map((run, index) => ({
      ...run,
      status: index < 3 ? "ok" : "infra",
      failure: index < 3 ? null : { cause: "login", detail: "HTTP 401", resetsAtMs: null },
      timedOut: false,
      answers: answers[index] ?? [],
      selfReported: false,
      excused: null,
    })),
    void: null,
    seal: { date, sha256: sealHash, previousSha256: null, forecasts: 5, sealedAtMs: nowMs, publishedAtMs: null },
  };
}

export function anIncident(id: number, changes: Partial<Incident> = {}): Incident {
  return {
    id,
    cause: "login",
    title: "Grok cannot log in",
    what: "The self-check failed.",
    fix: "Log in again.",
    evidence: "HTTP 401",
    roundId: null,
    openedAtMs: nowMs,
    closedAtMs: null,
    ...changes,
  };
}

export function aDigest(entries = roster): Digest {
  const total = (costUsd: number | null) => ({
    runs: 6,
    inputTokens: null,
    outputTokens: null,
    costUsd,
    runsWithUnknownCost: costUsd === null ? 6 : 0,
    isLowerBound: costUsd === null,
  });
  const lastRuns = (index: number) =>
    Array.from({ length: 10 }, (_, run): RecentRun => {
      const outcome = run === 6 ? "infra" : index === 3 && run > 6 ? "crashed" : "answered";
      return {
        runId: (run + 1) * 10 + index,
        roundId: run + 1,
        sweepDate: null,
        outcome,
        exitCode: outcome === "crashed" ? 1 : 0,
      };
    });
  return {
    sinceMs,
    nowMs,
    sweepsSealed: 3,
    sweepsStamped: 3,
    rounds: 14,
    voids: [{ roundId: 7, cause: "login" }],
    pastIncidents: [],
    cliChanges: [],
    contestants: entries.map(({ key, name }, index) => ({
      agent: key,
      name,
      lastRuns: lastRuns(index),
      today: total(index === 2 ? null : 14.2 - index),
      month: total(index === 2 ? null : 331 - 99 * (index % 4)),
      limits: index === 0 ? [{ window: "week", usedShare: 0.93, resetsAtMs: nowMs + 2 * dayMs }] : [],
    })),
    projectedMonthUsd: 1380,
  };
}

export function aProfile(agent: string): AgentProfile {
  const miss = {
    winner: "Foxes",
    probability: 0.1,
    crowdProbability: 0.38,
    closingProbability: 0.52,
    brier: 0.81,
    crowdBrier: 0.3844,
  };
  return {
    agent,
    name: roster.find(({ key }) => key === agent)?.name ?? agent,
    days: [
      { key: "2026-10-20", runId: 9003, n: 30, brier: 0.3, crowdBrier: 0.2 },
      { key: "2026-10-19", runId: 9002, n: 10, brier: 0.1, crowdBrier: 0.2 },
    ],
    categories: [
      { key: "sports", n: 30, brier: 0.28, crowdBrier: 0.2 },
      { key: "weather", n: 10, brier: 0.16, crowdBrier: 0.2 },
    ],
    calibration: [
      { low: 0, high: 0.1, n: 0, meanForecast: null, observed: null },
      { low: 0.9, high: 1, n: 12, meanForecast: 0.94, observed: 0.5 },
    ],
    worstMisses: [{ ...miss, date: "2026-10-20", runId: 9001, market: aMarket() }],
  };
}

export function someStandings(): Standings {
  const towards = (end: number): Series =>
    Array.from({ length: 40 }, (_, step) => [
      nowMs - ((39 - step) * dayMs) / 4,
      end * (step / 39 + Math.sin(39 - step) / 8),
    ]);
  const differences = [-0.02, -0.004, 0.003, 0.03];
  const verdicts = ["better", "inconclusive", "inconclusive", "worse"] as const;
  const record = (name: string, profit: number) => ({
    name,
    played: 20,
    wins: 11,
    losses: 8,
    pushes: 1,
    profit,
    profitSeries: towards(profit),
  });
  return {
    rehearsal: false,
    slice: null,
    pairs: [
      {
        a: "claude",
        b: "codex",
        n: 81,
        events: 80,
        sweeps: 15,
        meanDiff: -0.016,
        interval: [-0.04, 0.008],
        winner: null,
        sweepsToVerdict: 19,
        noEstimate: null,
        strict: { meanDiff: -0.016, interval: [-0.04, 0.008] },
      },
      {
        a: "grok",
        b: "claude",
        n: 81,
        events: 80,
        sweeps: 15,
        meanDiff: 0.05,
        interval: [0.02, 0.08],
        winner: "claude",
        sweepsToVerdict: 0,
        noEstimate: null,
        strict: { meanDiff: 0.05, interval: [0.02, 0.08] },
      },
    ],
    forecasts: roster.map(({ key, name }, index) => {
      const meanDiff = differences[index] ?? 0;
      const verdict = verdicts[index] ?? "inconclusive";
      return {
        agent: key,
        name,
        rank: index + 1,
        rankScore: meanDiff,
        rankRange: [index === 3 ? 2 : 1, index === 0 ? 3 : 4],
        n: 81,
        offered: 81,
        coverage: 1,
        answered: 1,
        lostToInfrastructure: index === 3 ? 30 : 0,
        brier: 0.2 + meanDiff,
        ci: [0.17 + meanDiff, 0.23 + meanDiff],
        vsCrowd: {
          meanDiff,
          ci: [meanDiff - 0.01, meanDiff + 0.01],
          signTestP: 0.04,
          verdict,
          confirmed: index === 3,
          sweepsToVerdict: index === 3 ? 0 : 40,
          noEstimate: null,
        },
        distanceFromCrowd: 0.04,
        vsClose: null,
        diffSeries: towards(meanDiff),
      };
    }),
    forecastsByModel: [],
    crowdForecast: { n: 81, brier: 0.2, ci: [0.17, 0.23] },
    marketsResolved: 81,
    marketsOpen: 40,
    operatorVoids: { sweeps: 0, markets: 0, excuses: 0 },
    orderWithoutVoids: null,
    roundsVoidedByOperator: 0,
    sweeps: 11,
    duels: [],
    betting: roster.map(({ key, name }, index) => {
      const profit = 300 - 190 * index;
      return {
        ...record(name, profit),
        agent: key,
        rank: index + 1,
        ranked: true,
        noBets: 0,
        selfVoided: 0,
        staked: 2000,
        roi: profit / 2000,
        streak: 1,
      };
    }),
    crowdBetting: record("The Crowd", 12),
    retired: [],
    renamed: [],
    preSeason: { sweeps: 0, rounds: 0 },
    roundsCounted: 20,
    spending: roster.map(({ key, name }, index) => ({
      agent: key,
      name,
      runs: 31,
      inputTokens: index < 3 ? 4_100_000 : null,
      outputTokens: index < 3 ? 82_000 : null,
      costUsd: index < 2 ? 61.5 : null,
      runsWithUnknownCost: index === 0 ? 0 : 3,
      isLowerBound: index > 0,
      modelSwitches: index === 1 ? 2 : 0,
    })),
  };
}
