// An engine for `pitboss try`: one contestant, paper orders, and a store that lives in memory and publishes nothing.

import type { GatedRun, RunEnding } from "../../../contract/agent.js";
import { passedCheck } from "../../../contract/agent.js";
import type { Candidate } from "../../../contract/answers.js";
import { messageOf, Refusal } from "../../../contract/failure.js";
import type { CommandUse } from "../../../contract/money.js";
import { priced } from "../../../contract/pricing.js";
import { dayMs, hourMs, minuteMs, secondMs } from "../../../contract/units.js";
import type { AgentRunner, Shell } from "../../../sandbox/agent-runner.js";
import { contestantNamed } from "../../../text/nearest.js";
import { type Clock, systemClock } from "../../base/clock.js";
import type { Log } from "../../base/log.js";
import { type Config, noAlerts, type Settings } from "../../config/config.js";
import { loadSettings, requireTablesOfPlay } from "../../config/load-settings.js";
import { baselineRoster } from "../../config/roster.js";
import type { Seams } from "../../play/service-context.js";
import { runJob } from "../../publish/jobs/jobs.js";
import { connectToEmpty } from "../../store/connect.js";
import { ruleBookOf } from "../../store/home-reader.js";
import { withPeekAtStore } from "../../store/peek.js";
import { playedRosterOf } from "../../store/played-roster.js";
import { storeOn } from "../../store/store.js";
import { venueFor } from "../../venues/open-venue.js";
import { readReplayFile } from "../../venues/replay/replay-file.js";
import { assembleEngine } from "./assemble-engine.js";
import type { Engine, HomeOptions } from "./engine.js";
import { buildParts } from "./engine-parts.js";
import { standaloneRunner } from "./home-runner.js";
import { replayFileOf } from "./rehearsal-settings.js";
import { readShippedPrompts } from "./shipped-prompts.js";
import { skippingClock } from "./skipping-clock.js";

const shellSeconds = hourMs / secondMs;
const noLog: Log = { info: () => {}, warn: () => {}, error: () => {} };

export interface TrialOptions extends HomeOptions {
  key: string;
  shell: Shell | null;
}

export interface Trial {
  engine: Engine;
  /** The first eligible market. */
  market: Candidate;
  /** Why it plays on sample markets, or null if it plays on the home's. */
  whySamples: string | null;
  /** What its run has spent, once that has ended. */
  uses: CommandUse[];
  /** Likewise, what its gateway sent on without the key. */
  unlistedRequests: string[];
}

type Findings = Pick<Trial, "uses" | "unlistedRequests">;

export async function openTrial(options: TrialOptions): Promise<Trial> {
  const { settings, vetoes, isRehearsed } = readHome(options);
  const findings: Findings = { uses: [], unlistedRequests: [] };
  const terms = { ...options, ...findings };
  const own = isRehearsed
    ? "This home only rehearses."
    : await withEligibleMarket(trialEngine(terms, settings, systemClock, vetoes));
  if (typeof own !== "string") return { ...own, whySamples: null, ...findings };

  const file = replayFileOf(null, options.home);
  const sampleMs = Math.min(...readReplayFile(file).map(({ opensAtMs }) => opensAtMs)) + dayMs;
  const config: Config = { ...settings.config, venue: { kind: "replay", file, orders: "paper" } };
  const samples = await withEligibleMarket(trialEngine(terms, { ...settings, config }, skippingClock(sampleMs), []));
  if (typeof samples === "string")
    throw new Refusal(`${own} Under this home's rules, no sample market is eligible either.`);
  return { ...samples, whySamples: own, ...findings };
}

/** The home's settings, under the rules in force. */
function readHome({ home, env, shell }: TrialOptions): { settings: Settings; vetoes: string[]; isRehearsed: boolean } {
  return withPeekAtStore(home, (store) => {
    const settings = loadSettings(home, env, playedRosterOf(store));
    const isRehearsed = store.facts.get("rehearsal") !== null;
    if (!isRehearsed) requireTablesOfPlay(settings);
    const { rules } = ruleBookOf({ store, clock: systemClock, setup: settings, shippedPrompts: readShippedPrompts() });
    const shellClock = shell && {
      bet_seconds: shellSeconds,
      finish_seconds: shellSeconds,
      sweep_seconds: shellSeconds,
    };
    const config = {
      ...settings.config,
      rules: { ...rules, ...shellClock, rounds_per_day: 1, high_stakes_friday: false },
    };
    return {
      settings: { ...settings, config },
      vetoes: store.markets.vetoed(),
      isRehearsed,
    };
  });
}

/** The engine with its first eligible market, or why it has none, in which case it is closed. */
async function withEligibleMarket(engine: Engine): Promise<Pick<Trial, "engine" | "market"> | string> {
  const found = await engine.operations.markets().then(
    (markets) =>
      markets.find(({ eligible, tooWideToSweep }) => eligible && !tooWideToSweep) ??
      "The venue has no eligible market now.",
    (error: unknown) => `The venue did not answer (${messageOf(error)}).`,
  );
  if (typeof found !== "string") return { engine, market: found };
  await engine.close();
  return found;
}

function trialEngine(
  { home, key, shell, uses, unlistedRequests }: TrialOptions & Findings,
  settings: Settings,
  clock: Clock,
  vetoes: string[],
): Engine {
  const contestant = contestantNamed(key, [...settings.config.contestants, ...baselineRoster]);
  const config: Config = {
    ...settings.config,
    venue: { ...settings.config.venue, orders: "paper" },
    contestants: [contestant],
    publish: { ...settings.config.publish, dir: null },
    timestamps: [],
    alerts: noAlerts,
    budget: { dailyUsd: null, monthlyUsd: null },
  };
  const noteEnding = ({ usage, failure, ...ending }: RunEnding): void => {
    unlistedRequests.push(...(ending.unlistedRequests ?? []));
    const wasRefused = failure !== null && !usage.inputTokens && !usage.costUsd;
    if (contestant.cli !== "baseline" && !wasRefused)
      uses.push({ agent: contestant.key, kind: shell ? "shell" : "try", usage: priced(usage, contestant.price) });
  };
  const setup = {
    config,
    file: settings.file,
    venue: venueFor({ ...settings, config }, clock.nowMs),
    // The runner gets the home's own settings, so that it hides and redacts all that it would in play.
    runner: trialRunner(standaloneRunner(settings, home, shell), noteEnding),
    destinations: { publish: null, alert: null, heartbeat: null, authorities: new Map() },
  };
  const store = storeOn(connectToEmpty());
  for (const conditionId of vetoes) store.markets.veto(conditionId, clock.nowMs());
  // As a rehearsal it trusts its clock, which may be the samples'.
  const rehearsal = { seed: 0, playEndsAtMs: Infinity, watched: false, unconfined: false };
  const seams = { store, clock, log: noLog, shippedPrompts: readShippedPrompts(), setup, readSetup: () => setup };
  const jobs: Pick<Seams, "runJob" | "cacheDir"> = { runJob: async (job) => runJob(store, job), cacheDir: null };
  return assembleEngine(
    buildParts({ ...seams, ...jobs, pollMs: 5 * minuteMs, rehearsal, place: { runsIn: "command", service: null } }),
  );
}

/** The run itself is the trial, so no model is called to check it first. */
function trialRunner(runner: AgentRunner, onEnding: (ending: RunEnding) => void): AgentRunner {
  return {
    check: runner.check,
    agent: (contestant) => ({
      check: async () => ({ check: passedCheck(contestant.key, "It was not checked."), usage: null }),
      async launch(launch): Promise<GatedRun> {
        const run = await runner.agent(contestant).launch(launch);
        void run.ending.then(onEnding);
        return run;
      },
    }),
  };
}
