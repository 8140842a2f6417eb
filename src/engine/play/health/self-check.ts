import { isDeepStrictEqual } from "node:util";
import type { AgentCheck, Check } from "../../../contract/agent.js";
import type { SelfCheck } from "../../../contract/status.js";
import { hourMs, minuteMs, secondMs } from "../../../contract/units.js";
import { evidenceWithRemedy } from "../../../text/incidents.js";
import { backOffMs } from "../../base/back-off.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { closeIncident, evidenceOf, openIncident } from "../../store/report-incidents.js";
import type { ServiceContext } from "../service-context.js";
import type { SetupReloader } from "../setup/setup-reloader.js";
import { checkSubject, failingChecks } from "./failing-checks.js";
import { runChecks, spendingOfChecks } from "./run-checks.js";
import { recordUnlisted } from "./unlisted-requests.js";
import { recordLimits } from "./usage-limits.js";
import type { VenueHealth } from "./venue-health.js";

const firstRetryMs = minuteMs;
const passKeepsMs = 5 * minuteMs;
const longestRetryMs = 30 * minuteMs;
/** A limit can be lifted before its reset, by a new key or a top-up. */
const longestResetWaitMs = 6 * hourMs;

/** The check before each play, its incidents, and its retries. */
export class SelfChecker {
  last: SelfCheck | null = null;
  #failuresSincePlay = 0;
  readonly #unusedPasses = new Map<string, { atMs: number; allowanceSeconds: number }>();

  constructor(
    private readonly context: ServiceContext,
    private readonly venueHealth: VenueHealth,
    private readonly reloader: SetupReloader,
  ) {}

  failures(): Check[] {
    return this.last?.checks.filter((check) => !check.ok) ?? [];
  }

  /** Runs the check. It skips a contestant that passed moments ago, which saves a model call. */
  beforePlay(allowanceSeconds: number): Promise<void> {
    return this.#run(allowanceSeconds, (key) => {
      const pass = this.#unusedPasses.get(key);
      return !pass || pass.allowanceSeconds < allowanceSeconds || this.context.clock.nowMs() - pass.atMs > passKeepsMs;
    });
  }

  /** Forgets recent passes, so that the next play is checked afresh. */
  notePlayStarted(): void {
    this.#unusedPasses.clear();
    if (failingChecks(this.context.store).length === 0) this.#failuresSincePlay = 0;
  }

  /** Each try of a contestant costs a model call, so only those that failed are tried, and only if play is wanted. */
  async retryIfDue(isPlayWanted: () => boolean): Promise<void> {
    const failing = failingChecks(this.context.store);
    const waitMs = (this.last?.retryAtMs ?? 0) - this.context.clock.nowMs();
    // A longer wait can only come from a clock that went back.
    if (failing.length === 0 || (waitMs > 0 && waitMs <= longestResetWaitMs)) return;
    const triesContestants = isPlayWanted();
    if (!triesContestants && !failing.includes("sandbox") && !failing.includes("venue")) return;
    await this.retryFailing(triesContestants);
  }

  /** Checks again what has failed, whatever its back-off. */
  async retryFailing(triesContestants: boolean = true): Promise<void> {
    const failing = failingChecks(this.context.store);
    if (failing.length === 0) return;
    const { rules } = ruleBookOf(this.context);
    await this.#run(
      Math.max(rules.bet_seconds, rules.sweep_seconds),
      (key) => triesContestants && failing.includes(key),
    );
  }

  retryNow(): void {
    if (this.last?.retryAtMs) this.last = { ...this.last, retryAtMs: this.context.clock.nowMs() };
  }

  async #run(allowanceSeconds: number, isWanted: (key: string) => boolean): Promise<void> {
    const { context } = this;
    const before = context.setup.config;
    this.reloader.reload();
    if (!isDeepStrictEqual(before.contestants, context.setup.config.contestants)) this.#unusedPasses.clear();
    const results = await runChecks(context.setup, allowanceSeconds * secondMs, context.lifecycle.stopping, isWanted);
    if (context.lifecycle.stopping.aborted) return recordTurns(context, results);

    for (const { check } of results) {
      if (check.ok) this.#unusedPasses.set(check.name, { atMs: context.clock.nowMs(), allowanceSeconds });
      else this.#unusedPasses.delete(check.name);
    }
    const names = ["sandbox", "venue", ...context.setup.config.contestants.map(({ key }) => key)];
    const known = [...results.map(({ check }) => check), ...(this.last?.checks ?? [])];
    const checks = names.flatMap((name) => known.find((check) => check.name === name) ?? []);
    const failed = checks.filter((check) => !check.ok);
    if (failed.length > 0) this.#failuresSincePlay += 1;
    const retryAtMs = failed.length > 0 ? Math.min(...failed.map((check) => this.#retryAtMs(check))) : null;
    this.last = { ok: failed.length === 0, atMs: context.clock.nowMs(), checks, retryAtMs };

    context.commit(() => {
      recordTurns(context, results);
      for (const { check } of results) this.#record(check);
      const departed = failingChecks(context.store).filter((name) => !names.includes(name));
      for (const name of departed) closeIncident(context, checkSubject(name));
    });
  }

  #record(check: Check): void {
    const { context } = this;
    const evidence = evidenceWithRemedy(evidenceOf(check), check.remedy);
    const cause = check.cause ?? "engine";
    if (check.name === "venue") {
      if (check.ok) this.venueHealth.recordSuccess("check");
      else this.venueHealth.recordFailure("check", evidence);
    } else if (check.ok) closeIncident(context, checkSubject(check.name));
    else {
      const contestant = context.setup.config.contestants.find(({ key }) => key === check.name);
      const params = { cause, agent: contestant?.key ?? null, name: contestant?.name ?? null };
      openIncident(context, checkSubject(check.name), { code: "self_check_failed", params, evidence });
    }
  }

  #retryAtMs({ resetsAtMs }: Check): number {
    const nowMs = this.context.clock.nowMs();
    const resetMs = Math.min((resetsAtMs ?? 0) + secondMs, nowMs + longestResetWaitMs);
    return Math.max(resetMs, nowMs + backOffMs(this.#failuresSincePlay, firstRetryMs, longestRetryMs));
  }
}

/** Records what the checks' trial turns spent, and what they learnt of limits and of the gateway's list. */
export function recordTurns(context: ServiceContext, results: AgentCheck[]): void {
  const { store, clock, setup } = context;
  context.commit(() => {
    store.otherUsage.addAll(spendingOfChecks(results, setup.config), clock.nowMs());
    for (const { check, limits, unlistedRequests } of results) {
      recordLimits(store, check.name, limits);
      recordUnlisted(context, check.name, unlistedRequests);
    }
  });
}
