import { type Duel, isDuelKey, type Sweep, type SweepRun } from "../../contract/records.js";
import { formatDateTime, formatPercent, noFigure } from "../../text/format.js";
import { accent, bad, dim, good, joined, plain, type Span, warn } from "../layout/line.js";
import { labelled, type Paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, whenLoaded } from "./page.js";

/** A sweep is a large record, so a list asks for fewer of them than of rounds. */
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

export function publication({ seal }: Sweep): Span {
  if (!seal) return accent("running");
  return seal.publishedAtMs === null ? warn("unpublished") : good("published");
}

export function sealFacts({ seal }: Sweep): Paragraph[] {
  if (!seal) return [];
  const published = seal.publishedAtMs === null ? "not published" : `published ${formatDateTime(seal.publishedAtMs)}`;
  return [
    labelled("Sealed", `${seal.forecasts} forecasts at ${formatDateTime(seal.sealedAtMs)} · ${published}`),
    labelled("SHA-256", seal.sha256),
  ];
}

/** A duel's side has its contestant's name, so it goes by its model. */
export function runName({ agent, name, requestedModel }: SweepRun): string {
  return isDuelKey(agent) ? requestedModel : name;
}

/** `28/30`, or why there is no count. */
export function answered(run: SweepRun, { markets }: Sweep): Span {
  if (run.status === "running") return accent("running");
  if (run.status === "infra") return bad("infra");
  const count = forecastCount(run);
  const flagged = count < markets.length || run.modelSwitched;
  return (flagged ? warn : plain)(`${run.modelSwitched ? "SWITCHED " : ""}${count}/${markets.length}`);
}

function daysSection(sweeps: Sweep[], { status, width }: Context): Section {
  const agents = status.roster.map(
    ({ key, name }): Column<Sweep> => ({
      title: name,
      align: "right",
      optional: true,
      cell: (sweep) => sweep.runs.filter(({ agent }) => agent === key).map((run) => answered(run, sweep)),
    }),
  );
  const columns: Column<Sweep>[] = [
    { title: "Date", cell: (sweep) => sweep.date },
    ...agents,
    { title: "Cover", align: "right", cell: (sweep) => formatPercent(coverage(sweep)) },
    { title: "Resolved", align: "right", optional: true, cell: resolved },
    { title: "State", cell: publication },
    { title: "Seal", shrinksTo: 7, cell: (sweep) => dim(sweep.seal?.sha256 ?? noFigure) },
    { title: "", optional: true, cell: (sweep) => warn(sweep.season ? "" : "pre-season") },
  ];
  const section = sectionOf("Sweeps", table(sweeps, columns, width), {
    id: (sweep) => sweep.date,
    target: ({ date, seal }) => ({ opens: { name: "sweep", date }, copies: () => seal?.sha256 ?? date }),
    detail: (sweep) => [
      labelled("Runs", joined(sweep.runs.map((run) => [dim(`${runName(run)} `), answered(run, sweep)]))),
      ...sealFacts(sweep),
    ],
  });
  return { ...section, whenEmpty: `No sweep yet: ${status.nextSweep.why}.` };
}

function duelsSection(duels: Duel[], { width }: Context): Section {
  const columns: Column<Duel>[] = [
    { title: "Sweep", cell: (duel) => duel.date ?? accent("the next") },
    { title: "Contestant", cell: (duel) => duel.name },
    { title: "New model", shrinksTo: 20, cell: (duel) => duel.newModel },
    { title: "Against", shrinksTo: 20, cell: (duel) => duel.oldModel },
  ];
  return sectionOf("Duels", table(duels, columns, width), {
    id: (duel) => `duel ${duel.id}`,
    target: ({ date }) => (date === null ? {} : { opens: { name: "sweep", date } }),
  });
}

/** Forecasts lost to infrastructure were never offered. */
function coverage({ runs, markets }: Sweep): number | null {
  const ended = runs.filter(({ status }) => status === "ok" || status === "failed");
  const offered = ended.length * markets.length;
  return offered === 0 ? null : ended.reduce((sum, run) => sum + forecastCount(run), 0) / offered;
}

function resolved({ markets }: Sweep): string {
  return `${markets.filter(({ status }) => status.state === "resolved").length}/${markets.length}`;
}

function forecastCount({ answers }: SweepRun): number {
  return answers.filter((answer) => "probabilities" in answer).length;
}
