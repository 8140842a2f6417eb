import type { BenchReply } from "../../../contract/agent.js";
import { type BenchRequest, type BetRequest, benchRequestSchema } from "../../../contract/bench-protocol.js";
import { type Failure, InfrastructureError } from "../../../contract/failure.js";
import type { Bet } from "../../../contract/records.js";
import { secondMs } from "../../../contract/units.js";
import { outcomeIndexOf } from "../../../record/rules/labels.js";
import { sleep } from "../../base/clock.js";
import { parseOrExplain } from "../../base/input/explain-issue.js";
import type { AgentRun } from "../agent-run.js";
import type { Contest } from "../contest.js";
import { Pace } from "./bench-pace.js";
import { BenchQueries } from "./bench-queries.js";
import { OrderInDoubt } from "./orders.js";
import { type BetOrder, placeBet, type RoundContext, refusalBy } from "./place-bet.js";

/** Only a try that reaches the venue counts. */
const maxBetTries = 50;
const recentMs = 60 * secondMs;

export interface BenchListener {
  onBet(bet: Bet): void;
  onOrderInDoubt(failure: Failure): void;
}

const refuse = (error: string): BenchReply => ({ ok: false, error });

/** The engine's side of one agent's `bench` command. */
export class BenchSession {
  bet: Bet | null = null;
  /** When the engine last read a request to bet, from the run's start. */
  lastBetRequestMs: number | null = null;
  readonly #queries: BenchQueries;
  readonly #underWay = new Set<Promise<unknown>>();
  /** The agent's last request of each kind, where the venue failed it. */
  readonly #venueFailures = new Map<BenchRequest["cmd"], { failure: Failure; atMs: number }>();
  #lastBet: Promise<unknown> = Promise.resolve();
  #betTries = 0;
  readonly #betPace: Pace;
  readonly #closer = new AbortController();

  constructor(
    private readonly context: RoundContext,
    private readonly contest: Contest,
    private readonly agentRun: AgentRun,
    private readonly listener: BenchListener,
  ) {
    this.#queries = new BenchQueries(context, this.#closer.signal);
    this.#betPace = new Pace(context.clock);
  }

  readonly handle = async (input: unknown): Promise<BenchReply> => {
    // The time of arrival decides, however long the order then takes.
    const arrivedMs = this.contest.elapsedMs();
    const parsed = parseOrExplain(benchRequestSchema, input, this.agentRun.redact);
    if (parsed.ok && parsed.value.cmd === "bet") this.lastBetRequestMs = arrivedMs;
    if (this.#closer.signal.aborted || arrivedMs >= this.contest.allowanceMs) return refuse("The clock has run out.");
    if (!parsed.ok) return refuse(`Bad request: ${parsed.problem.text}.`);

    const request = parsed.value;
    const reply =
      request.cmd === "bet" ? this.#queueBet(request, arrivedMs) : this.#asking(request.cmd, this.#query(request));
    this.#underWay.add(reply);
    return reply.finally(() => this.#underWay.delete(reply));
  };

  /** Waits for orders under way. Returns the venue's failure, if one kept the agent from betting. */
  async close(): Promise<Failure | null> {
    this.#closer.abort();
    await this.#lastBet;
    if (this.bet) return null;
    await Promise.all(this.#underWay);
    const failedBet = this.#venueFailures.get("bet");
    if (failedBet) return failedBet.failure;
    // A price history is a convenience, and a query that failed long ago could have been tried again.
    const failedQuery = this.#venueFailures.get("market") ?? this.#venueFailures.get("book");
    if (!failedQuery || this.contest.isHalted) return null;
    const isRecent = this.contest.elapsedMs() - failedQuery.atMs <= recentMs;
    return isRecent || !(await this.#queries.isAnswering()) ? failedQuery.failure : null;
  }

  #queueBet(request: BetRequest, arrivedMs: number): Promise<BenchReply> {
    const reply = this.#lastBet.then(() => this.#tryBet(request, arrivedMs));
    this.#lastBet = reply;
    return reply;
  }

  async #tryBet(request: BetRequest, arrivedMs: number): Promise<BenchReply> {
    if (this.bet) return refuse("You have placed your one bet.");
    if (this.contest.isHalted) return refuse("The round is void.");
    const outcomeIndex = outcomeIndexOf(this.#outcomes, request.outcome);
    const outcome = this.#outcomes[outcomeIndex];
    if (outcome === undefined) return this.#unknownOutcome();
    const betOrder = { ...request, outcome, outcomeIndex, arrivedMs };
    const recentBooks = await this.#queries.recentBooks();
    const refusal = recentBooks && refusalBy(recentBooks, betOrder, this.context);
    if (refusal) {
      this.#venueFailures.delete("bet");
      return refuse(refusal);
    }
    if (this.#betTries === maxBetTries) return refuse(`You have used all ${maxBetTries} tries.`);
    this.#betTries += 1;
    const waitMs = this.#betPace.takeTurnMs();
    if (waitMs > 0) {
      if (this.contest.elapsedMs() + waitMs >= this.contest.allowanceMs)
        return refuse("You have tried too often for another try to fit in your time.");
      await sleep(this.context.clock, waitMs, this.context.lifecycle.closed);
      if (this.contest.isHalted) return refuse("The round is void.");
    }
    return this.#asking("bet", this.#place(betOrder));
  }

  async #place(betOrder: BetOrder): Promise<BenchReply> {
    const placement = await placeBet(this.context, this.agentRun, betOrder, await this.#queries.freshBooks());
    if ("refused" in placement) return refuse(placement.refused);
    this.bet = placement.bet;
    this.listener.onBet(placement.bet);
    return { ok: true, result: placement.receipt };
  }

  async #query(request: Exclude<BenchRequest, BetRequest>): Promise<BenchReply> {
    if (request.cmd === "market") {
      const view = await this.#queries.market();
      const leftMs = Math.max(0, this.contest.allowanceMs - this.contest.elapsedMs());
      return { ok: true, result: { ...view, seconds_left: Math.floor(leftMs / secondMs) } };
    }
    const outcomeIndex = request.outcome ? outcomeIndexOf(this.#outcomes, request.outcome) : 0;
    if (outcomeIndex < 0) return this.#unknownOutcome();
    return { ok: true, result: await this.#queries[request.cmd](outcomeIndex) };
  }

  async #asking(cmd: BenchRequest["cmd"], work: Promise<BenchReply>): Promise<BenchReply> {
    try {
      const reply = await work;
      this.#venueFailures.delete(cmd);
      return reply;
    } catch (error) {
      if (error instanceof InfrastructureError)
        this.#venueFailures.set(cmd, { failure: error.failure, atMs: this.contest.elapsedMs() });
      else this.contest.fail(error);
      if (!(error instanceof OrderInDoubt))
        return refuse("The exchange is not available. Your bet is unused: try again.");
      this.listener.onOrderInDoubt(error.failure);
      return refuse("The exchange did not say whether your order filled, so the round is void.");
    }
  }

  #unknownOutcome(): BenchReply {
    return refuse(`Unknown outcome. Choose one of: ${this.#outcomes.join(", ")}`);
  }

  get #outcomes(): string[] {
    return this.context.round.market.outcomes;
  }
}
