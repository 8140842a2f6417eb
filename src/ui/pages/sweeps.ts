import type { Duel, Sweep, SweepRun } from "../../contract/records.js";
import { sumOf } from "../../record/stats/aggregate.js";
import { formatDateTime, formatPercent } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { phrases } from "../../text/phrases.js";
import { switchedWord } from "../../text/runs.js";
import { preSeasonWord } from "../../text/status.js";
import {
  answeredWords,
  duelSweepWords,
  forecastCount,
  resolvedCountWords,
  shortSealWords,
  sweepRunName,
  sweepStateWords,
  voidedPartsWords,
} from "../../text/sweeps.js";
import { accent, bad, dim, good, joined, plain, type Span, warn } from "../layout/line.js";
import { labelled, type Paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";

/** A sweep is a large record, so this page asks for a fraction of the usual limit. */
const sweepsPerRound = 1 / 5;

export function sweepsPage(context: Context): Page {
  const limit = Math.ceil(context.limit * sweepsPerRound);
  const duels = context.queries.read("duels").value ?? [];
  return whenLoaded(context.queries.read("sweeps", { limit }), (sweeps) => ({
    kind: "list",
    intro: [],
    sections: [{ ...daysSection(sweeps, context), hasMore: sweeps.length >= limit }, duelsSection(duels, context)],
  }));
}

export function publication(sweep: Sweep): Span {
  const sealedTone = sweep.void || sweep.seal?.publishedAtMs === null ? warn : good;
  return (sweep.seal ? sealedTone : accent)(sweepStateWords(sweep));
}

export function sealFacts({ seal, void: voided }: Sweep): Paragraph[] {
  if (!seal) return [];
  const published = seal.publishedAtMs === null ? "not published" : `published ${formatDateTime(seal.publishedAtMs)}`;
  return [
    labelled("Sealed", `${seal.forecasts} forecasts at ${formatDateTime(seal.sealedAtMs)} · ${published}`),
    labelled(heads.sha256, seal.sha256),
    ...(voided ? [labelled("Void", voided.reason)] : []),
  ];
}

/** A run's count of forecasts, flagged if it missed some or its model was switched. */
export function answered(run: SweepRun, sweep: Sweep): Span {
  const words = answeredWords(run, sweep);
  if (run.status === "running") return accent(words);
  if (run.status === "infra") return bad(words);
  if (run.status === "failed" && run.exitCode) return bad("crashed");
  if (run.modelSwitched) return warn(`${switchedWord} ${words}`);
  return (forecastCount(run) < sweep.markets.length ? warn : plain)(words);
}

function daysSection(sweeps: Sweep[], { status, width }: Context): Section {
  const agents = status.roster.map(
    ({ key, name }): Column<Sweep> => ({
      title: name,
      align: "right",
      optional: true,
      cell: (sweep) => sweep.runs.filter(({ agent }) => agent === key).map((run) => answered(run, sweep)),
      value: ({ runs }) => runs.filter(({ agent }) => agent === key).map(forecastCount)[0],
    }),
  );
  const columns: Column<Sweep>[] = [
    { title: heads.date, cell: (sweep) => sweep.date },
    ...agents,
    numberColumn(heads.coverage, coverage, formatPercent),
    {
      title: heads.resolved,
      align: "right",
      optional: true,
      cell: resolvedCountWords,
      value: ({ markets }) => markets.filter(({ status }) => status.state === "resolved").length,
    },
    { title: heads.state, cell: publication },
    { title: heads.seal, shrinksTo: 7, cell: (sweep) => dim(shortSealWords(sweep)) },
    {
      name: "Notes",
      optional: true,
      cell: (sweep) => warn(phrases(!sweep.season && preSeasonWord, voidedPartsWords(sweep))),
    },
  ];
  return sectionOf("Sweeps", table(sweeps, columns, width), {
    id: (sweep) => sweep.date,
    target: ({ date, seal, void: voided }) => ({
      opens: { name: "sweep", date },
      copies: () => seal?.sha256 ?? date,
      ...(seal && { sweepPart: { date, isVoid: voided !== null } }),
    }),
    detail: (sweep) => [
      labelled("Runs", joined(sweep.runs.map((run) => [dim(`${sweepRunName(run)} `), answered(run, sweep)]))),
      ...sealFacts(sweep),
    ],
    whenEmpty: `No sweep yet: ${status.nextSweep.why}.`,
  });
}

function duelsSection(duels: Duel[], { width }: Context): Section {
  const columns: Column<Duel>[] = [
    { title: heads.sweep, cell: (duel) => (duel.date ? plain : accent)(duelSweepWords(duel)) },
    { title: heads.agent, cell: (duel) => duel.name },
    { title: heads.newModel, shrinksTo: 20, cell: (duel) => duel.newModel },
    { title: heads.oldModel, shrinksTo: 20, cell: (duel) => duel.oldModel },
  ];
  return sectionOf("Duels", table(duels, columns, width), {
    id: (duel) => `duel ${duel.id}`,
    target: ({ date }) => (date === null ? {} : { opens: { name: "sweep", date } }),
  });
}

/** The share of offered forecasts that were made. Those lost to infrastructure do not count as offered. */
function coverage({ runs, markets }: Sweep): number | null {
  const ended = runs.filter(({ status }) => status === "ok" || status === "failed");
  const offered = ended.length * markets.length;
  return offered === 0 ? null : sumOf(ended, forecastCount) / offered;
}
