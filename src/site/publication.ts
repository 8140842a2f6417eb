// Reads an export into what the pages are made from.
import { Refusal } from "../contract/failure.js";
import { paths, resultsPath, sealedPath } from "../record/export-paths.js";
import { currentFormat, declaredFormat } from "../record/formats.js";
import { fileSchemas, fileSchemasIn } from "../record/schemas/files.js";
import type { AuditJson, ContestantJson, IncidentJson, MethodologyJson } from "../record/schemas/governance.js";
import { type LedgerIndexJson, ledgerIndexSchema } from "../record/schemas/ledger.js";
import type { ResultsJson } from "../record/schemas/results.js";
import type { RoundJson } from "../record/schemas/rounds.js";
import type { SealedContent, SealJson } from "../record/schemas/sealed.js";
import type { MetricsJson } from "../record/schemas/summaries.js";
import { parseJson } from "../text/json.js";
import { rootAddressOf } from "./paths.js";
import type { ExportFiles } from "./site-file.js";

/** What every page says about the benchmark. */
export interface Masthead {
  benchmark: string;
  rehearsal: boolean;
  operator: string | null;
  rootAddress: string | null;
}

export interface Contestant extends ContestantJson {
  isRetired: boolean;
}

export interface SweepDay {
  seal: SealJson;
  results: ResultsJson;
}

/** Lists come oldest first. */
export interface Publication {
  masthead: Masthead;
  methodology: MethodologyJson;
  metrics: MetricsJson;
  contestants: Contestant[];
  days: SweepDay[];
  rounds: RoundJson[];
  incidents: IncidentJson[];
  audit: AuditJson[];
  /** Null in format 1. */
  ledger: LedgerIndexJson | null;
  /** The latest time at which anything in the export happened, in Unix seconds. */
  updatedAt: number;
  /** Read on demand, since most changes need few of the sealed files. */
  sealedOn(date: string): SealedContent;
}

export function readPublication(files: ExportFiles): Publication {
  const declared = declaredFormat(parseJson(files.text(paths.methodology)), "export_format", "This export");
  const format = declared ?? currentFormat;
  const schemas = fileSchemasIn(format);
  const methodology = files.json(paths.methodology, schemas.methodology);
  const metrics = files.json(paths.metrics, schemas.metrics);
  const seals = files.json(paths.sealList, schemas.sealed).toReversed();
  if (new Set(seals.map(({ date }) => date)).size < seals.length)
    throw new Refusal(`${paths.sealList} repeats a date.`);
  const rounds = files.json(paths.rounds, schemas.rounds).toReversed();
  const incidents = files.json(paths.incidents, schemas.incidents);
  const sealedFiles = new Map<string, SealedContent>();
  const { benchmark, rehearsal, operator, site, roster, former_contestants } = methodology;
  const days = seals.map((seal) => ({ seal, results: files.json(resultsPath(seal.date), schemas.results) }));
  const audit = files.json(paths.audit, schemas.audit);
  const times = [
    ...rounds.map(({ resolved_at, ended_at, started_at }) => resolved_at ?? ended_at ?? started_at),
    ...days.flatMap(({ results }) => results.markets.map(({ resolved_at }) => resolved_at ?? 0)),
    incidents.at(-1)?.opened_at ?? 0,
    audit.at(-1)?.at ?? 0,
  ];
  return {
    masthead: { benchmark, rehearsal, operator, rootAddress: rootAddressOf(site) },
    methodology,
    metrics,
    contestants: [
      ...roster.map((contestant) => ({ ...contestant, isRetired: false })),
      ...former_contestants.map((contestant) => ({ ...contestant, isRetired: true })),
    ],
    days,
    rounds,
    incidents,
    audit,
    ledger: format === 1 ? null : files.json(paths.ledger, ledgerIndexSchema),
    updatedAt: times.reduce((latest, time) => Math.max(latest, time), metrics.generated_at),
    sealedOn(date: string): SealedContent {
      const sealed = sealedFiles.get(date) ?? files.json(sealedPath(date), fileSchemas.forecasts);
      sealedFiles.set(date, sealed);
      return sealed;
    },
  };
}

/** A value of a JSON object by a key that the export chose, which may be `constructor` or the like. */
export function valueAt<Value>(object: Record<string, Value> | undefined, key: string): Value | null {
  return object && Object.hasOwn(object, key) ? (object[key] as Value) : null;
}
