import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { Launch } from "../../src/contract/agent.js";
import type { Round } from "../../src/contract/records.js";
import type { Conduct } from "./cast.js";
import type { Exchange } from "./world/exchange.js";
import { day, hour, minute, type World } from "./world/world.js";

interface RoundRow {
  id: number;
  kind: string;
  category: string;
  started_at_ms: number;
  ended_at_ms: number | null;
  void_cause: string | null;
}

const fillName = (agent: string, marketId: string) => `${agent}'s fill on ${marketId}`;

/** What must always hold. The numbers are methodology 1.0's, written out again here. */
export class Invariants {
  private readonly hashes = new Map<string, string>();
  private readonly judgedRounds = new Set<number>();
  private readonly fillNames = new Set<string>();
  private readonly unmatchedFills = new Set<Exchange["ledger"][number]>();
  /** By date: when each of its sweeps started, and how many runs were launched in it. */
  private readonly sweepStarts = new Map<string, Map<number, number>>();
  private checkedChanges: unknown;
  private capFault: unknown;

  constructor(
    private readonly world: World,
    private readonly conduct: Conduct,
  ) {
    // The caps are judged on the store as it is at the instant of a start. A throw here would reach the engine.
    world.agents.onLaunch = (launch) => {
      try {
        this.checkCaps();
        this.checkClock();
        this.checkSweepStarts(launch);
      } catch (error) {
        this.capFault ??= error;
      }
    };
  }

  /** Looks at recent records, or with `recent = Infinity` at all. */
  check(recent: number) {
    const { world } = this;
    if (this.capFault) throw this.capFault;
    assert.deepEqual(world.surprises, [], "the engine threw");
    assert.notEqual(world.contestantsInForce().length, 0, "the roster was emptied");
    const limit = recent === Infinity ? -1 : recent;
    if (recent === Infinity) for (const filled of world.exchange.ledger) this.unmatchedFills.add(filled);
    this.checkFills();
    const changes = world.db.prepare("SELECT total_changes()").pluck().get();
    if (changes === this.checkedChanges && recent !== Infinity) return;
    this.checkedChanges = changes;
    for (const round of world.store.rounds.newest(limit)) this.checkRound(round);
    this.checkSweeps(recent === Infinity ? -1 : 1);
  }

  /** Each agent's scored forecasts are exactly its sealed ones on markets that were won after the seal, and not voided. */
  async checkScores() {
    const { db, exchange, store } = this.world;
    const [least, most] = [new Map<string, number>(), new Map<string, number>()];
    const lastChange = db
      .prepare(
        "SELECT is_reversal FROM sweep_voids WHERE date = ? AND agent IS NULL AND condition_id IS ? ORDER BY id DESC",
      )
      .pluck();
    for (const seal of db.prepare("SELECT * FROM seals").all() as {
      date: string;
      text: string;
      sealed_at_ms: number;
    }[]) {
      for (const { agent, market_id: id } of JSON.parse(seal.text).forecasts) {
        if (lastChange.get(seal.date, null) === 0 || lastChange.get(seal.date, `0x${id}`) === 0) continue;
        const listing = exchange.listings.get(`0x${id}`);
        if (typeof listing?.end !== "number" || store.markets.state(`0x${id}`) !== "resolved") continue;
        const isAfter = listing.resolvesAtMs > seal.sealed_at_ms;
        // A result without a date is placed by when it was noticed, and a wrong clock can blur the rest.
        const isClear = !listing.undated && Math.abs(listing.resolvesAtMs - seal.sealed_at_ms) > 4 * hour;
        if (isAfter && isClear) least.set(agent, (least.get(agent) ?? 0) + 1);
        if (isAfter || listing.undated) most.set(agent, (most.get(agent) ?? 0) + 1);
      }
    }
    for (const { agent, n } of (await this.world.operations.standings()).forecasts) {
      assert.ok(n <= (most.get(agent) ?? 0), `${agent} is scored on a forecast that is void or was not sealed in time`);
      assert.ok(n >= (least.get(agent) ?? 0), `${agent} has a sealed forecast that is not scored`);
    }
  }

  /** Each closing price is one that the exchange gave out, after the market's play and in the hour before its close. */
  checkClosings() {
    const { db, exchange, store } = this.world;
    const closed = db.prepare("SELECT condition_id FROM closings").pluck().all() as string[];
    assert.notEqual(closed.length, 0, "no closing price was recorded");
    for (const conditionId of closed) {
      const { pricesMicros, seenAtMs } = store.prices.of(conditionId).closing;
      const { market, resolvesAtMs } = exchange.listings.get(conditionId);
      const name = `the closing price of ${market.id}`;
      const served = exchange.booksServed.get(conditionId) ?? [];
      const seen = served.findLast(({ asksMicros }) => asksMicros.join() === pricesMicros.join());
      assert.ok(seen, `${name} was never given out`);
      // A wrong clock that nothing contradicts misplaces the hour.
      if (served.some(({ wallErrorMs }) => wallErrorMs !== 0)) continue;
      // On a clock that is behind, a market seems to have closed that much earlier.
      const behindMs = Math.max(0, -(exchange.wallErrorAtCloseMs.get(conditionId) ?? 0));
      assert.ok(
        seen.atMs >= Math.min(market.closesAtMs, resolvesAtMs) - hour - behindMs,
        `${name} is over an hour old`,
      );
      assert.ok(seenAtMs <= seen.atMs && seen.atMs >= store.markets.playedAtMs(conditionId), `${name} is misdated`);
    }
  }

  /** After the faults have stopped at that time. */
  checkRecovery(calmSinceMs: number) {
    const { store, exchange, time } = this.world;
    assert.deepEqual(store.incidents.open(), [], "an incident stayed open");
    assert.deepEqual(store.orders.inDoubt(), [], "an order stayed in doubt");
    const rounds = store.rounds.all();
    const sweeps = store.sweeps.all();
    assert.ok(
      rounds.some((round) => round.startedAtMs > calmSinceMs && round.endedAtMs && !round.void),
      "rounds did not resume",
    );
    assert.ok(
      sweeps.some((sweep) => sweep.startedAtMs > calmSinceMs && sweep.seal),
      "sweeps did not resume",
    );
    for (const { date, seal, endedAtMs, startedAtMs } of sweeps) {
      assert.ok(endedAtMs || startedAtMs > time.trueMs - hour, `the sweep of ${date} never ended`);
      assert.ok(!seal || seal.publishedAtMs, `the seal of ${date} was never published`);
    }
    for (const { market, status } of sweeps.flatMap((sweep) => sweep.markets).filter((swept) => swept.status.result)) {
      const winner = market.outcomes[exchange.listings.get(market.conditionId)?.end] ?? null;
      assert.equal(status.result?.winner, winner, `market ${market.id} has not its result`);
    }
    for (const { id, market, status, entries } of rounds) {
      const listing = exchange.listings.get(market.conditionId);
      const isOver = typeof listing?.end === "number" && listing.resolvesAtMs < time.trueMs - 2 * hour;
      if (isOver)
        assert.equal(status.result?.winner, market.outcomes[Number(listing.end)], `round ${id} has not its result`);
      for (const { agent, bet } of entries.filter(({ bet }) => bet?.orders === "live" && isOver)) {
        const isOwed = bet?.outcome === status.result?.winner;
        assert.ok(!isOwed || exchange.redeemed.has(`${market.conditionId}/${agent}`), `round ${id} was not redeemed`);
      }
    }
  }

  private checkSweepStarts({ bench }: Launch) {
    const last = this.world.store.sweeps.last();
    if (bench !== null || !last) return;
    const { date, startedAtMs, runs } = this.world.store.sweeps.get(last.date);
    const starts = this.sweepStarts.get(date) ?? new Map<number, number>();
    this.sweepStarts.set(date, starts.set(startedAtMs, (starts.get(startedAtMs) ?? 0) + 1));
    assert.ok(starts.get(startedAtMs) <= runs.length, `a run has a second try at the sweep of ${date}`);
    assert.ok(starts.size <= 2, `the sweep of ${date} starts afresh twice`);
  }

  private checkClock() {
    const { exchange, store, time } = this.world;
    if (!exchange.tellsTime || store.facts.get("acceptedClock")) return;
    const startsMs = [store.rounds.newest(1)[0]?.startedAtMs ?? 0, store.sweeps.last()?.startedAtMs ?? 0];
    assert.ok(
      Math.max(...startsMs) <= time.trueMs + 10 * minute,
      "a play is dated by a clock that the exchange contradicts",
    );
  }

  private checkCaps() {
    const rows = this.world.db
      .prepare(
        "SELECT id, kind, category, started_at_ms, ended_at_ms, void_cause FROM rounds_with_voids ORDER BY id DESC LIMIT 100",
      )
      .all() as RoundRow[];
    const [round, ...earlier] = rows;
    if (!round || round.ended_at_ms !== null || this.judgedRounds.has(round.id)) return;
    this.judgedRounds.add(round.id);
    const at = new Date(round.started_at_ms);
    const standing = earlier.filter((other) => other.void_cause === null);
    const today = standing.filter((other) => Math.floor(other.started_at_ms / day) === Math.floor(at.getTime() / day));
    const isFriday = at.getUTCDay() === 5;
    const cap = { regular: isFriday ? 4 : 5, summoned: 1, "high-stakes": Number(isFriday && at.getUTCHours() >= 16) };
    const name = `round ${round.id}`;
    const ofKind = today.filter((other) => other.kind === round.kind);
    assert.ok(ofKind.length < cap[round.kind as keyof typeof cap], `${name} passes the daily cap`);
    assert.ok(earlier.filter((other) => other.ended_at_ms === null).length < 3, `${name} is a fourth at once`);
    const week = standing.filter((other) => other.kind === "regular" && at.getTime() - other.started_at_ms < 7 * day);
    const own = week.filter((other) => other.category === round.category).length;
    const passes = week.length >= 10 ? 10 * (own + 1) <= 4 * (week.length + 1) : 10 * own < 4 * week.length || !own;
    assert.ok(round.kind !== "regular" || passes, `${name} passes the category cap`);
  }

  private checkFills() {
    const { exchange, store } = this.world;
    for (const filled of exchange.ledger.slice(this.fillNames.size)) {
      const name = fillName(filled.order.agent, filled.order.market.id);
      assert.ok(!this.fillNames.has(name), `${name} is doubled`);
      this.fillNames.add(name);
      this.unmatchedFills.add(filled);
    }
    const inDoubt = new Set(store.orders.inDoubt().map(({ order }) => order.key));
    for (const filled of [...this.unmatchedFills].filter(({ order }) => !inDoubt.has(order.key))) {
      const { agent, market, outcomeIndex } = filled.order;
      const bet = store.rounds.onMarket(market.conditionId)?.entries.find((entry) => entry.agent === agent)?.bet;
      assert.deepEqual(
        [bet?.outcome, bet?.sharesMicros, bet?.costMicros],
        [market.outcomes[outcomeIndex], filled.fill.sharesMicros, filled.fill.costMicros],
        `${fillName(agent, market.id)} is lost`,
      );
      this.unmatchedFills.delete(filled);
    }
  }

  private checkRound({ id, market, entries, state }: Round) {
    for (const { agent, bet } of entries) {
      const isOnLedger = this.fillNames.has(fillName(agent, market.id));
      assert.ok(bet?.orders !== "live" || isOnLedger, `round ${id} has a fill that the exchange never made`);
      assert.ok((bet?.decidedMs ?? 0) < 300_000, `round ${id} took a late bet`);
      const isForfeit = !bet && state !== "void" && state !== "running";
      assert.ok(
        !isForfeit || this.conduct.ownFailures.has(`${agent}/${market.id}`),
        `round ${id} blames ${agent} for infrastructure`,
      );
    }
  }

  private checkSweeps(limit: number) {
    const { store } = this.world;
    for (const { date, seal, runs, markets } of store.sweeps.newestDates(limit).map((each) => store.sweeps.get(each))) {
      for (const { agent } of runs.filter((run) => run.status === "failed" && !run.agent.startsWith("duel"))) {
        const isOwn = this.conduct.ownFailures.has(`${agent}/sweep ${markets[0]?.market.id}`);
        assert.ok(isOwn, `the sweep of ${date} blames ${agent} for infrastructure`);
      }
      for (const { agent, requestedModel } of runs.filter((run) => run.status === "ok")) {
        const isLate = this.conduct.lateAnswers.has(`${agent}/sweep ${markets[0]?.market.id} ${requestedModel}`);
        assert.ok(!isLate, `the sweep of ${date} took a late answer from ${agent}`);
      }
      if (!seal) continue;
      const hash = createHash("sha256")
        .update(store.seals.text(date) ?? "")
        .digest("hex");
      assert.deepEqual([seal.sha256, this.hashes.get(date) ?? hash], [hash, hash], `the seal of ${date} changed`);
      assert.ok(!runs.some((run) => run.status === "running"), `the sweep of ${date} was sealed with a run still open`);
      this.hashes.set(date, hash);
    }
  }
}
