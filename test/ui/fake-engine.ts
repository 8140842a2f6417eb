import type { AgentEventKind } from "../../src/contract/agent.js";
import type { Candidate, RulesInForce } from "../../src/contract/answers.js";
import { Refusal } from "../../src/contract/failure.js";
import type { LivePlay, LiveUpdate } from "../../src/contract/live.js";
import type { Operations } from "../../src/contract/operations.js";
import type { AuditEntry, Duel, Incident, Round, Sweep } from "../../src/contract/records.js";
import type { Review } from "../../src/contract/review.js";
import { standardRules } from "../../src/contract/rules.js";
import { aDigest, aProfile, aRound, aStatus, aSweep, someStandings } from "./records.js";

/** Operations that answer from plain fields, and note each action without carrying it out. */
export class FakeEngine {
  status = aStatus();
  standings = someStandings();
  digest = aDigest();
  rounds: Round[] = [];
  sweeps: Sweep[] = [];
  markets: Candidate[] = [];
  incidents: Incident[] = [];
  audit: AuditEntry[] = [];
  duels: Duel[] = [];
  reviews: Review[] = [];
  rules: RulesInForce = {
    rules: standardRules,
    prompts: { round: "Bet on {question}.", sweep: "Forecast {markets}.", highStakes: " High stakes." },
    seasons: ["2026-10-09"],
    frozen: false,
    pendingAmendments: [],
    changelog: [{ date: "2026-10-09", change: "The sweep became the main metric.", reason: null }],
  };
  readonly actions: [name: string, request?: unknown][] = [];
  readonly requests: [name: string, ...request: unknown[]][] = [];
  private readonly listeners = new Set<(update: LiveUpdate) => void>();

  readonly operations: Operations = {
    status: async () => this.status,
    markets: async () => this.markets,
    rounds: async ({ limit, pending }) =>
      this.rounds
        .filter(({ state }) => !pending || state === "running" || state === "awaiting_resolution")
        .slice(0, limit),
    round: async ({ roundId }) => this.round(roundId),
    sweeps: async ({ limit }) => this.sweeps.slice(0, limit),
    sweep: async ({ date }) => this.sweeps.find((sweep) => sweep.date === date) ?? aSweep(date),
    transcript: async ({ runId }) => ({
      prompt: "Pick one.",
      events: [{ kind: "text", text: `run ${runId} spoke`, offsetMs: 5000 }],
    }),
    standings: async () => this.standings,
    digest: async () => this.digest,
    profile: async ({ agent }) => aProfile(agent),
    incidents: async () => this.incidents,
    audit: async () => this.audit,
    rules: async () => this.rules,
    reviews: async () => this.reviews,
    letStand: this.noting("letStand", () => this.reviews[0] as Review),
    duels: async () => this.duels,
    previewVoid: async ({ roundId }) => {
      const round = this.round(roundId);
      const resultKnown = round.state === "resolved";
      const change = {
        profitBefore: 300,
        profitAfter: 241.27,
        rankBefore: 1,
        rankAfter: 2,
        rankedBefore: true,
        rankedAfter: true,
      };
      return {
        round,
        resultKnown,
        account: null,
        changes: resultKnown ? round.entries.map(({ agent, name }) => ({ agent, name, ...change })) : [],
      };
    },
    previewSweepVoid: async ({ date, agent }) => {
      const vsCrowd = { verdict: "inconclusive", confirmed: false };
      const [before, after] = [
        { rank: 1, rankScore: -0.02, coverage: 0.9, answered: 0.9, rankRange: null, vsCrowd, beats: ["Grok"] },
        { rank: 2, rankScore: 0.0012, coverage: 1, answered: 1, rankRange: null, vsCrowd, beats: [] },
      ];
      const subject = `${agent ? `the run of ${agent} in ` : ""}the sweep of ${date}`;
      return {
        date,
        subject,
        resultKnown: true,
        account: "",
        changes: [{ agent: "codex", name: "Codex", before, after }],
      };
    },
    exportSite: async ({ dir }) => ({ dir, written: 0, unchanged: 0, removed: 0, blocked: [] }),
    veto: this.noting("veto", () => this.markets[0] as Candidate),
    unveto: this.noting("unveto", () => this.markets[0] as Candidate),
    startRound: this.noting("startRound", () => aRound(99)),
    startSweep: this.noting("startSweep", () => aSweep()),
    queueDuel: this.noting("queueDuel", () => ({
      id: 1,
      agent: "codex",
      name: "Codex",
      oldModel: "a",
      newModel: "b",
      date: null,
    })),
    voidRound: this.noting("voidRound", () => aRound(1)),
    unvoidRound: this.noting("unvoidRound", () => aRound(1)),
    withdraw: this.noting("withdraw", () => ({ runId: 1, path: "transcripts/1/claude.txt" })),
    voidSweep: this.noting("voidSweep", () => aSweep()),
    unvoidSweep: this.noting("unvoidSweep", () => aSweep()),
    settle: this.noting("settle", () => ({ awaited: 0, rechecked: 0, settled: 0, corrected: 0 })),
    pause: this.noting("pause", () => this.status),
    resume: this.noting("resume", () => this.status),
    amend: this.noting("amend", () => ({ date: "2026-10-20", change: "stake: 100 → 200", reason: null })),
    stop: this.noting("stop", () => null),
    watch: (listener) => {
      this.listeners.add(listener);
      return () => this.listeners.delete(listener);
    },
  };

  /** Adds or replaces operations. Each call of one is noted in `requests`. */
  supply(answers: Partial<Operations>) {
    for (const [name, answer] of Object.entries(answers)) {
      const noted = (...request: unknown[]) => {
        this.requests.push([name, ...request]);
        return Reflect.apply(answer, undefined, request);
      };
      Object.assign(this.operations, { [name]: noted });
    }
    return this;
  }

  emit(update: LiveUpdate) {
    for (const listener of this.listeners) listener(update);
  }

  play(...plays: LivePlay[]) {
    this.emit({ type: "plays", plays });
  }

  say(runId: number, text: string, kind: AgentEventKind = "text", offsetMs = 105_000) {
    this.emit({ type: "output", runId, events: [{ kind, text, offsetMs }] });
  }

  private round(roundId: number) {
    const round = this.rounds.find(({ id }) => id === roundId);
    if (!round) throw new Refusal(`There is no round ${roundId}.`);
    return round;
  }

  private noting<Result>(name: string, result: () => Result) {
    return async (...request: unknown[]) => {
      this.actions.push(request.length === 0 ? [name] : [name, request[0]]);
      return result();
    };
  }
}
