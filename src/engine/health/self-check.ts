import { isDeepStrictEqual } from "node:util";
import type { Check } from "../../contract/agent.js";
import type { SelfCheck } from "../../contract/status.js";
import { hourMs, minuteMs, secondMs } from "../../contract/units.js";
import { reloadSetup } from "../config/reload-setup.js";
import { backOffMs } from "../core/back-off.js";
import type { House } from "../core/context.js";
import { ruleBookOf } from "../core/home-reader.js";
import { closeIncident, evidenceOf, openIncident, publicAccountOf } from "../core/incidents.js";
import { runChecks } from "./run-checks.js";

const subjectPrefix = "check:";
const firstRetryMs = minuteMs;
const passKeepsMs = 5 * minuteMs;
const longestRetryMs = 30 * minuteMs;
/** A limit can be lifted before its reset, by a new key or a top-up. */
const longestResetWaitMs = 6 * hourMs;

/** The check before each batch, its incidents, and its retries. */
export class SelfChecker {
  last: SelfCheck | null = null;
  #failuresSincePlay = 0;
  readonly #unusedPasses = new Map<string, { atMs: number; allowanceSeconds: number }>();

  constructor(private readonly house: House) {}

  /** It asks the store, so that a spell outlasts a restart. */
  isFailing(): boolean {
    return this.#failingNames().length > 0 || this.house.venueHealth.isFailing("check");
  }

  /** A sweep needs only the sandbox, the venue and one healthy contestant. */
  allowsSweep(): boolean {
    const failing = this.#failingNames();
    if (failing.includes("sandbox") || this.house.venueHealth.isFailing("check")) return false;
    return this.house.config.contestants.some(({ key }) => !failing.includes(key));
  }

  failures(): Check[] {
    return this.last?.checks.filter((check) => !check.ok) ?? [];
  }

  /** A contestant that has only just passed is not made to spend another turn. */
  beforePlay(allowanceSeconds: number): Promise<void> {
    return this.#run(allowanceSeconds, (key) => {
      const pass = this.#unusedPasses.get(key);
      return !pass || pass.allowanceSeconds < allowanceSeconds || this.house.clock.nowMs() - pass.atMs > passKeepsMs;
    });
  }

  /** The next batch gets a check of its own. */
  playStarted(): void {
    this.#unusedPasses.clear();
    if (!this.isFailing()) this.#failuresSincePlay = 0;
  }

  /** Tries only the contestants that failed, since each try costs a turn. */
  async retryIfDue(): Promise<void> {
    const waitMs = (this.last?.retryAtMs ?? 0) - this.house.clock.nowMs();
    // A longer wait can only come from a clock that went back.
    if (!this.isFailing() || (waitMs > 0 && waitMs <= longestResetWaitMs)) return;
    const failing = this.#failingNames();
    const { rules } = ruleBookOf(this.house);
    await this.#run(Math.max(rules.bet_seconds, rules.sweep_seconds), (key) => failing.includes(key));
  }

  retryAtOnce(): void {
    if (this.last?.retryAtMs) this.last = { ...this.last, retryAtMs: this.house.clock.nowMs() };
  }

  async #run(allowanceSeconds: number, isWanted: (key: string) => boolean): Promise<void> {
    const { house } = this;
    const before = house.config;
    reloadSetup(house);
    if (!isDeepStrictEqual(before.contestants, house.config.contestants)) this.#unusedPasses.clear();
    const results = await runChecks(house.setup, allowanceSeconds * secondMs, house.stopping, isWanted);
    if (house.stopping.aborted) return;

    for (const { check } of results) {
      if (check.ok) this.#unusedPasses.set(check.name, { atMs: house.clock.nowMs(), allowanceSeconds });
      else this.#unusedPasses.delete(check.name);
    }
    const names = ["sandbox", "venue", ...house.config.contestants.map(({ key }) => key)];
    const known = [...results.map(({ check }) => check), ...(this.last?.checks ?? [])];
    const checks = names.flatMap((name) => known.find((check) => check.name === name) ?? []);
    const failed = checks.filter((check) => !check.ok);
    if (failed.length > 0) this.#failuresSincePlay += 1;
    const retryAtMs = failed.length > 0 ? Math.min(...failed.map((check) => this.#retryAtMs(check))) : null;
    this.last = { ok: failed.length === 0, atMs: house.clock.nowMs(), checks, retryAtMs };

    house.commit(() => {
      for (const { check, usage } of results) {
        if (usage) house.store.roster.addSelfCheckTurn(check.name, usage);
        this.#record(check);
      }
      const departed = this.#failingNames().filter((name) => !names.includes(name));
      for (const name of departed) closeIncident(house, subjectPrefix + name);
    });
  }

  #record(check: Check): void {
    const { house } = this;
    const evidence = [evidenceOf(check), check.remedy].filter(Boolean).join("\n");
    const cause = check.cause ?? "engine";
    if (check.name === "venue") {
      if (check.ok) house.venueHealth.works("check");
      else house.venueHealth.fails("check", evidence);
    } else if (check.ok) closeIncident(house, subjectPrefix + check.name);
    else {
      const who = house.config.contestants.find(({ key }) => key === check.name)?.name ?? "any agent";
      openIncident(house, subjectPrefix + check.name, {
        cause,
        title: publicAccountOf(cause, who),
        what: "The self-check failed, so no round started. A sweep goes ahead with the contestants that pass.",
        fix: "The check is retried, and play goes on by itself when it passes.",
        evidence,
      });
    }
  }

  #retryAtMs({ resetsAtMs }: Check): number {
    const nowMs = this.house.clock.nowMs();
    const resetMs = Math.min((resetsAtMs ?? 0) + secondMs, nowMs + longestResetWaitMs);
    return Math.max(resetMs, nowMs + backOffMs(this.#failuresSincePlay, firstRetryMs, longestRetryMs));
  }

  #failingNames(): string[] {
    return this.house.store.incidents
      .openSubjects()
      .filter((subject) => subject.startsWith(subjectPrefix))
      .map((subject) => subject.slice(subjectPrefix.length));
  }
}
