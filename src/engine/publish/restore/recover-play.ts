// Takes back from an export the sweeps, rounds, closing prices and results that a backup lacks.

import { isDeepStrictEqual } from "node:util";
import { infrastructureExitCode, lostEnding, type RunEnding, unknownUsage } from "../../../contract/agent.js";
import { uncoded } from "../../../contract/coded.js";
import type { RosterEntry } from "../../../contract/contestant.js";
import { messageOf, Refusal } from "../../../contract/failure.js";
import { isSettled } from "../../../contract/market.js";
import type { Entry, Run } from "../../../contract/records.js";
import { duelKey } from "../../../contract/records.js";
import type { RunFacts } from "../../../contract/run-facts.js";
import { runFactsOf } from "../../../contract/run-facts.js";
import { toMs } from "../../../contract/units.js";
import { roundTranscriptPath, sealedPath, sweepTranscriptPath } from "../../../record/export-paths.js";
import type { PublicRound } from "../../../record/facts/round.js";
import type { PublicEntry, PublicSweepRun } from "../../../record/facts/run.js";
import type { PublicSweep } from "../../../record/facts/sweep.js";
import { lineEncoders } from "../../../record/ledger/lines.js";
import { readResult } from "../../../record/read-back/result.js";
import type { RunExit } from "../../../record/rules/blame.js";
import { voidsIn } from "../../../record/stats/sweep-voids.js";
import { parseTranscript } from "../../../record/transcripts/transcript-text.js";
import type { Store } from "../../store/store.js";
import { marketFrom } from "../../venues/unlisted-market.js";
import { readTranscript } from "../../verify/read/read-transcript.js";
import type { PublishedSite } from "./published-site.js";

type Play = { roundId: number } | { sweepDate: string };

const notPublished = { cause: "engine", detail: "It was lost with the old home.", resetsAtMs: null } as const;

export function recoverSweeps(store: Store, site: PublishedSite): void {
  const last = store.sweeps.last();
  const isStillOpen = toMs(site.ledger.state.openSweep?.at ?? 0) === last?.startedAtMs;
  if (last?.endedAtMs === null && !isStillOpen) store.sweeps.discard(last.date);
  for (const sweep of site.record.sweeps) {
    const { date, seal } = sweep;
    if (!store.sweeps.has(date)) addSweep(store, sweep, site);
    if (seal.publishedAtMs !== null) store.seals.markPublished(date, seal.publishedAtMs);
    const [own, published] = [voidsIn(store.sweeps.get(date)), voidsIn(sweep)];
    if (isDeepStrictEqual(own, published)) continue;
    for (const [part, voided] of own) store.sweeps.addVoid(part, voided, true);
    for (const [part, voided] of published) store.sweeps.addVoid(part, voided, false);
  }
}

function addSweep(store: Store, sweep: PublicSweep, site: PublishedSite): void {
  const { date, seal, runs } = sweep;
  const markets = sweep.markets.map(({ market }) => marketFrom(market));
  for (const { conditionId } of markets) store.markets.follow(conditionId);
  store.sweeps.add(sweep, markets);
  for (const { market, pricesAtEndMicros } of sweep.markets) {
    store.sweeps.setPricesAtEnd(market.conditionId, pricesAtEndMicros);
  }
  for (const run of runs) addRun(store, { sweepDate: date }, run, site, sweepTranscriptPath(date, run.agent));
  for (const [index, { runId }] of store.sweeps.get(date).runs.entries()) {
    const run = runs[index] as PublicSweepRun;
    const exit = run.status === "infra" ? "infra" : run.timedOut ? "timeout" : "done";
    store.runs.end(runId, exit, endingOf(run), run.status === "infra" ? null : run.answers);
    recoverTranscript(store, runId, site, sweepTranscriptPath(date, run.agent));
  }
  store.seals.add(seal, site.folder.read(sealedPath(date)).toString());
  store.sweeps.end(date, seal.sealedAtMs);
}

export function recoverRounds(store: Store, site: PublishedSite): void {
  const lastId = store.rounds.newestIds(1)[0] ?? 0;
  for (const round of site.record.rounds) {
    const { id, void: voided } = round;
    if (id > lastId) {
      store.markets.follow(round.market.conditionId);
      store.rounds.add({ ...round, market: marketFrom(round.market) });
      for (const entry of round.entries)
        addRun(store, { roundId: id }, entry, site, roundTranscriptPath(id, entry.agent));
      for (const player of round.withheld)
        addRun(store, { roundId: id }, { ...player, requestedModel: "" }, site, null);
    }
    const own = store.rounds.get(id);
    // A void that is stored before the end marks the round as cut short.
    const wasCutShort = voided && voided.atMs <= (round.endedAtMs ?? Infinity);
    if (own.endedAtMs === null && !wasCutShort) endRound(store, round, site);
    if (!voided && own.void)
      store.rounds.reverseVoid(
        id,
        { reason: "The published record has reversed it.", ...uncoded },
        site.record.takenAtMs,
      );
    if (voided && !isDeepStrictEqual(voided, own.void)) store.rounds.addVoid(id, voided);
    if (own.endedAtMs === null && wasCutShort) endRound(store, round, site);
  }
}

/** A round that the site shows as running is left so, and the engine voids it as interrupted. */
function endRound(store: Store, round: PublicRound, site: PublishedSite): void {
  const { id, endedAtMs } = round;
  if (endedAtMs === null) return;
  for (const own of store.rounds.get(id).entries) {
    const published = round.entries.find(({ agent }) => agent === own.agent);
    if (published) finishEntry(store, own, published);
    else if (own.exitReason === null) store.runs.end(own.runId, "infra", lostEnding(notPublished));
    if (published) recoverTranscript(store, own.runId, site, roundTranscriptPath(id, own.agent));
  }
  store.rounds.end(id, endedAtMs);
}

function finishEntry(store: Store, own: Entry, published: PublicEntry): void {
  for (const { order } of store.orders.inDoubt().filter(({ runId }) => runId === own.runId)) {
    store.orders.conclude(order.key, published.bet ? "filled" : "empty");
  }
  if (published.bet && !own.bet)
    store.orders.addFill(own.runId, { ...published.bet, asks: published.bet.asks ?? undefined });
  const exit: RunExit = published.exitReason === "bet" ? "done" : (published.exitReason ?? "infra");
  if (own.exitReason === null) store.runs.end(own.runId, exit, endingOf(published));
}

function addRun(
  store: Store,
  play: Play,
  run: Pick<Run, "agent" | "name" | "requestedModel"> & { selfReported?: boolean },
  site: PublishedSite,
  transcriptPath: string | null,
): void {
  const payer = site.record.duels.find(({ id }) => duelKey(id, "old") === run.agent)?.agent ?? run.agent;
  const listed = site.record.everyContestant.find(({ key }) => key === payer) as RosterEntry | undefined;
  const { prompt } = parseTranscript(transcriptPath ? transcriptAt(site, transcriptPath).toString() : "");
  const cli = run.selfReported ? "command" : (listed?.cli ?? null);
  store.runs.add(play, { key: run.agent, name: run.name, model: run.requestedModel, cli, reasoning: null }, prompt);
}

function endingOf(run: RunFacts & Partial<PublicSweepRun>): RunEnding {
  const exitCode = run.selfReported ? infrastructureExitCode : null;
  const failure = run.cause ? { cause: run.cause, detail: "", resetsAtMs: null } : null;
  return { ...runFactsOf(run), exit: "finished", exitCode, failure, answer: "", usage: unknownUsage };
}

function recoverTranscript(store: Store, runId: number, site: PublishedSite, path: string): void {
  const bytes = transcriptAt(site, path);
  store.runs.addRecoveredTranscript(runId, bytes);
  // A run that the backup caught half-way has its first events already.
  store.runs.appendOutput(
    runId,
    parseTranscript(bytes.toString()).events.slice(store.runs.transcript(runId).events.length),
  );
}

/** Empty for a transcript that has left the site. */
function transcriptAt({ folder, name }: PublishedSite, path: string): Buffer {
  try {
    return readTranscript(folder, path) ?? Buffer.alloc(0);
  } catch (error) {
    throw new Refusal(`In ${name}, ${messageOf(error)}.`);
  }
}

export function recoverResults(store: Store, { record, ledger }: PublishedSite): void {
  const played = [...record.rounds, ...record.sweeps.flatMap(({ markets }) => markets)];
  const byId = new Map(played.map((each) => [each.market.conditionId, each]));
  for (const [conditionId, line] of ledger.state.closings) {
    const { atMs, ...closing } = lineEncoders.closing.read(line);
    if (!store.prices.of(conditionId).closing) store.prices.addClosing(conditionId, closing, atMs);
  }
  // The ledger also has earlier results, and those of void rounds and discarded sweeps.
  for (const [conditionId, lines] of ledger.state.results) {
    store.markets.follow(conditionId);
    for (const line of lines.slice(store.recovery.countResults(conditionId))) {
      const outcomes = byId.get(conditionId)?.market.outcomes ?? line.payouts?.map(String) ?? [];
      const result = readResult(line, outcomes, `ledger line ${line.seq}`);
      store.markets.setStatus(conditionId, { state: line.state, result }, toMs(line.at));
    }
  }
  for (const [conditionId, { status }] of byId) {
    const state = store.markets.state(conditionId);
    if (!isSettled(state) && state !== status.state) store.markets.setStatus(conditionId, status, record.takenAtMs);
  }
}
