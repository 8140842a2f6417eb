// What the pages are made from.

import { toMs } from "../contract/units.js";
import type { LedgerIndexJson } from "../record/documents/ledger-index.js";
import type { MetricsJson } from "../record/documents/metrics.js";
import { benchmarkName } from "../record/documents/sealed-file.js";
import type { PublicRound } from "../record/facts/round.js";
import { ledgerLineSchema } from "../record/ledger/line-schema.js";
import type { FromSweeps, PublicRecord } from "../record/public-record.js";
import { settledAtMsOf } from "../record/stats/round-outcome.js";
import { parseJson } from "../text/json.js";
import type { Drawing } from "./cards/drawing.js";
import type { ListedSweep } from "./data/listed-sweep.js";
import { listedSweepOf } from "./data/listed-sweep.js";
import type { Language } from "./language/language.js";
import { type Words, wordsIn } from "./language/words.js";
import { rootAddressOf } from "./paths.js";

export interface SiteSource {
  record: PublicRecord;
  /** The tables as they are published, since working them out again takes long. */
  metrics: MetricsJson;
  /** Null in format 1. */
  ledger: LedgerIndexJson | null;
  /** Reads one of the ledger's files. */
  textAt(path: string): string;
  /** Null if the file is missing or cannot be read. */
  transcriptAt(path: string): string | null;
  /** As a PNG. */
  drawCard(drawing: Drawing): Buffer;
  fromSweeps: FromSweeps;
  /** English first. */
  languages: Language[];
}

/** What every page says about the benchmark. */
export interface Masthead {
  benchmark: string;
  rehearsal: boolean;
  hasStandardRules: boolean;
  operator: string | null;
  rootAddress: string | null;
  /** English first. */
  languages: Words[];
}

export interface SiteData extends SiteSource {
  masthead: Masthead;
  /** Oldest first. */
  sweeps: ListedSweep[];
  /** The latest time at which anything in the export happened. */
  updatedAtMs: number;
  /** The time of the latest result of a sweep that counts, or 0. No round changes it. */
  lastScoredMs: number;
  /** The time of the ledger's newest line, from which ages count. */
  headAtMs: number;
}

export function siteDataOf(source: SiteSource): SiteData {
  const { record, metrics, fromSweeps } = source;
  const { rehearsal, publisher, rounds, incidents, audit } = record;
  const sweeps = fromSweeps("listed sweeps", () => record.sweeps.map(listedSweepOf));
  const times = [
    ...rounds.map(lastChangeMsOf),
    ...sweeps.map(({ lastResultMs }) => lastResultMs),
    ...incidents.map(({ openedAtMs }) => openedAtMs),
    ...audit.map(({ atMs }) => atMs),
  ];
  const updatedAtMs = times.reduce((latest, timeMs) => Math.max(latest, timeMs), toMs(metrics.generated_at));
  return {
    ...source,
    masthead: {
      benchmark: benchmarkName,
      rehearsal,
      hasStandardRules: metrics.standard_rules,
      operator: publisher.operator,
      rootAddress: rootAddressOf(publisher.site),
      languages: source.languages.map(wordsIn),
    },
    sweeps,
    updatedAtMs,
    lastScoredMs: sweeps.reduce((latest, sweep) => Math.max(latest, sweep.exclusion ? 0 : sweep.lastResultMs), 0),
    headAtMs: headAtMsOf(source) ?? updatedAtMs,
  };
}

function headAtMsOf({ ledger, textAt }: SiteSource): number | null {
  const file = ledger?.files.at(-1);
  const lines = file ? textAt(file).trimEnd() : "";
  const head = ledgerLineSchema.safeParse(parseJson(lines.slice(lines.lastIndexOf("\n") + 1))).data;
  return head ? toMs(head.at) : null;
}

function lastChangeMsOf(round: PublicRound): number {
  return settledAtMsOf(round) ?? round.endedAtMs ?? round.startedAtMs;
}
