import { isDeepStrictEqual } from "node:util";
import { isSettled } from "../../../contract/market.js";
import { hourMs, secondMs, toMs } from "../../../contract/units.js";
import type { ContestantJson } from "../../../record/facts/contestant.js";
import { listedContestant } from "../../../record/facts/contestant.js";
import type { PublicRound } from "../../../record/facts/round.js";
import { publishedRuleBook } from "../../../record/facts/rule-book.js";
import type { LedgerLine, LineOf } from "../../../record/ledger/lines.js";
import { auditActions, changeTopics, incidentSubjects } from "../../../record/ledger/subjects.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { amendmentOf, amendmentWords } from "../../../record/rules/amendments.js";
import { rosterChanges } from "../../../record/rules/roster-changes.js";
import { beginsSeason, reviseSeasons, rulesAreFrozen } from "../../../record/rules/seasons.js";
import { shown } from "../../../text/shown.js";
import type { Findings } from "../findings.js";
import type { WholeExport } from "../read/read-export.js";
import { ClosingReferee } from "./closing-rules.js";
import { correctedFromSeq } from "./corrected-rules.js";
import { LedgerState, type ResultLine, sweepPartKey } from "./ledger-state.js";
import { ineligibilityOf } from "./market-rules.js";
import { OwedAccounts } from "./owed-accounts.js";
import { RecentRounds } from "./recent-rounds.js";
import { playFaults, startFaults } from "./round-rules.js";
import { SweepReferee } from "./sweep-referee.js";

/** Judges each line by the rules in force at its place, and returns what the lines say in the end. */
export function checkRulesKept(lines: LedgerLine[], read: WholeExport, findings: Findings): LedgerState {
  const referee = new Referee(read.record, lines, new LedgerState(correctedFromSeq(read, lines)));
  for (const [index, line] of lines.entries()) {
    const report = (fault: string): void => findings.add(`ledger line ${line.seq}: ${fault}`);
    // Only an upgrade enters a past, and it does so before any other line.
    if (line.afterwards && index > 0 && !lines[index - 1]?.afterwards)
      report("it is marked as recorded afterwards, but follows one that is not");
    if (!line.afterwards) for (const fault of referee.faultsOf(line)) report(fault);
    referee.apply(line);
  }
  for (const fault of [...referee.owed.faults(), ...unfinishedFaults(referee.state)]) findings.add(fault);
  return referee.state;
}

/** The engine ends or voids a round long before it would start another play an hour past that round's clock. */
function* unfinishedFaults({ starts, ends, voids, terms, lastPlayMs }: LedgerState): Generator<string> {
  const longestMs = (terms.ruleBook?.rules.bet_seconds ?? 0) * secondMs + hourMs;
  for (const [id, { at, afterwards }] of starts) {
    if (!afterwards && !ends.has(id) && !voids.has(id) && toMs(at) + longestMs < lastPlayMs)
      yield `the ledger has no end of round ${id}, though play went on`;
  }
}

/** Release 0.2.0 did not log a change of colour, or of a model's name. */
function wasLoggedWithoutCodes(from: ContestantJson | null, to: ContestantJson | null): boolean {
  return (["name", "cli", "model_id", "reasoning"] as const).some((key) => from?.[key] !== to?.[key]);
}

class Referee {
  readonly owed = new OwedAccounts();
  readonly #recent: RecentRounds;
  readonly #rounds: Map<number, PublicRound>;
  readonly #sweeps: SweepReferee;
  readonly #closings: ClosingReferee;

  constructor(
    { rounds, sweeps }: PublicRecord,
    lines: LedgerLine[],
    readonly state: LedgerState,
  ) {
    this.#recent = new RecentRounds(state);
    this.#rounds = new Map(rounds.map((round) => [round.id, round]));
    this.#sweeps = new SweepReferee(sweeps, lines, state);
    this.#closings = new ClosingReferee(sweeps, state);
  }

  apply(line: LedgerLine): void {
    this.state.apply(line);
    this.owed.settleWith(line);
    if (line.type === "round-started") this.#recent.add(line);
    if (line.type === "round-started" || line.type === "seal") this.#closings.addPlay(line);
  }

  faultsOf(line: LedgerLine): Iterable<string> {
    switch (line.type) {
      case "rules":
        return this.#rules(line);
      case "seasons":
        return this.#seasons(line);
      case "roster":
        return this.#roster(line);
      case "round-started":
        return [
          ...[...this.#roundStart(line)].map((fault) => `round ${line.round_id} ${fault}`),
          ...this.#sweeps.passedOverFaults("round", line),
        ];
      case "round-ended":
        return this.state.starts.has(line.round_id) && !this.state.ends.has(line.round_id)
          ? []
          : [`round ${line.round_id} was not running`];
      case "void":
        return this.#void(line);
      case "unvoid":
        return this.#unvoid(line);
      case "sweep-started":
        return this.#sweeps.startFaults(line);
      case "seal":
        return [...this.#sweeps.sealFaults(line)].map((fault) => `the sweep of ${line.date} ${fault}`);
      case "audit":
        return this.#sweeps.restartFaults(line);
      case "sweep-void":
      case "sweep-unvoid":
        return this.#sweepVoid(line);
      case "closing":
        return [...this.#closings.faults(line)].map(
          (fault) => `the closing prices of market ${shown(line.condition_id)} ${fault}`,
        );
      case "result":
      case "correction":
        return this.#result(line);
      default:
        return [];
    }
  }

  *#rules(line: LineOf<"rules">): Generator<string> {
    const before = this.state.terms.ruleBook;
    if (!before) return;
    if (rulesAreFrozen(before.seasons, toMs(line.at))) yield "the rules changed after they were frozen";
    if (!isDeepStrictEqual(line.seasons, before.seasons)) yield "an amendment changed the seasons";
    const amendment = amendmentOf(before, publishedRuleBook.read(line));
    if (this.state.isCorrected(line))
      this.owed.codedChange(line, { code: "rules_amended", params: { ...amendment, reason: "" } });
    else this.owed.changelogEntry(line, amendmentWords(amendment));
  }

  *#seasons(line: LineOf<"seasons">): Generator<string> {
    const before = this.state.terms.ruleBook?.seasons ?? [];
    if (reviseSeasons(before, line.seasons, toMs(line.at), this.state.lastPlayMs) !== line.seasons)
      yield "the date of a season that had begun changed";
    if (this.state.isCorrected(line) && beginsSeason(before, line.seasons, toMs(line.at))) {
      if (rulesAreFrozen(before, toMs(line.at))) yield "a season began at once after the rules were frozen";
      // The audit entry's subject is the changelog's sentence, which ends with the last date.
      this.owed.auditEntry(line, "amend", `${line.seasons.at(-1)}.`);
    }
    if (this.state.isCorrected(line))
      this.owed.codedChange(line, { code: "seasons_changed", params: { dates: line.seasons } });
    else this.owed.changelogEntry(line, changeTopics.seasons);
  }

  #roster(line: LineOf<"roster">): string[] {
    const { ruleBook, roster } = this.state.terms;
    if (!ruleBook) return [];
    for (const change of rosterChanges(
      roster.map(listedContestant.read),
      line.contestants.map(listedContestant.read),
    )) {
      if (this.state.isCorrected(line)) this.owed.codedChange(line, change);
      else if (change.code === "contestant_changed" && wasLoggedWithoutCodes(change.params.from, change.params.to))
        this.owed.changelogEntry(line, changeTopics.contestant(change.params.agent));
    }
    const keys = line.contestants.map(({ key }) => key);
    return new Set(keys).size === keys.length ? [] : ["the roster lists a contestant twice"];
  }

  *#roundStart(line: LineOf<"round-started">): Generator<string> {
    const { terms, starts } = this.state;
    if (line.round_id !== starts.size + 1) yield `stands where round ${starts.size + 1} should`;
    if (line.kind === "summoned") this.owed.auditEntry(line, auditActions.summon, line.round_id);
    if (!terms.ruleBook) return yield "started before any rules were in force";
    yield* startFaults(line, terms.ruleBook, this.#recent);
    const market = { conditionId: line.condition_id, closesAtMs: Date.parse(line.closes), prices: line.prices };
    const start = { atMs: toMs(line.at), rules: terms.ruleBook.rules, judgedWithinMs: 0 };
    for (const fault of ineligibilityOf(market, start, this.state)) yield `is on a market ${fault}`;
    const round = this.#rounds.get(line.round_id);
    if (round) yield* playFaults(round, terms.ruleBook.rules, terms.roster);
    const takesOrders = this.state.venue === null || this.state.venue === "agentpit";
    if (!takesOrders && round?.entries.some(({ bet }) => bet?.orders === "live"))
      yield "has a live fill on a venue that takes no orders";
  }

  *#void(line: LineOf<"void">): Generator<string> {
    const { round_id: id, cause } = line;
    const start = this.state.starts.get(id);
    if (!start || this.state.voids.has(id)) return yield `round ${id} had not started, or was already void`;
    if (cause === "market" && !this.#isVoidByMarket(start))
      yield `round ${id} is void for its market, whose result gives no cause`;
    if (cause !== "market" && cause !== "operator" && this.state.ends.has(id))
      yield `round ${id} is void for infrastructure, but had already ended`;
    this.owed.incident(line, incidentSubjects.round(id), cause);
    this.owed.auditEntry(line, auditActions.void, id);
  }

  *#unvoid(line: LineOf<"unvoid">): Generator<string> {
    const id = line.round_id;
    const [start, end, voided] = [this.state.starts.get(id), this.state.ends.get(id), this.state.voids.get(id)];
    // Lines that were recorded afterwards are in order of time alone.
    const wasCutShort = !end || !voided || (!voided.afterwards && voided.seq < end.seq);
    const isReversible =
      voided?.cause === "operator" ||
      (voided?.cause === "market" && start && (start.afterwards || !this.#isVoidByMarket(start)));
    if (wasCutShort || !isReversible) yield `round ${id} had no void that could be reversed`;
    // The incident of a correction also tells of the void that it reverses.
    if (voided?.cause === "operator") this.owed.incident(line, incidentSubjects.round(id), "operator");
    this.owed.auditEntry(line, auditActions.unvoid, id);
  }

  #isVoidByMarket(start: LineOf<"round-started">): boolean {
    const result = this.state.resultOf(start.condition_id);
    return result?.state === "void" || (result?.resolved_at ?? Infinity) < start.at;
  }

  *#sweepVoid(line: LineOf<"sweep-void" | "sweep-unvoid">): Generator<string> {
    const isReversal = line.type === "sweep-unvoid";
    if (!this.state.seals.has(line.date) || this.state.sweepVoids.has(sweepPartKey(line)) !== isReversal) {
      yield `the sweep of ${line.date} had nothing of that name to ${isReversal ? "restore" : "void"}`;
    }
    this.owed.incident(line, incidentSubjects.sweep(line.date), "operator");
    this.owed.auditEntry(line, isReversal ? auditActions.unvoid : auditActions.void, line.date);
  }

  #result(line: ResultLine): string[] {
    const before = this.state.resultOf(line.condition_id);
    // A result that follows one which the venue took back changes no score that stood.
    if (before && isSettled(before.state))
      this.owed.incident(line, incidentSubjects.correction(line.condition_id), "market");
    if ((before === undefined) === (line.type === "result")) return [];
    return [`market ${shown(line.condition_id)} ${before ? "already had a result" : "had no result to correct"}`];
  }
}
