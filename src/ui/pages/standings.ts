import type { DuelStanding, ModelStanding, Pair, Spending, Standings } from "../../contract/standings.js";
import { type BettingLine, bettingColumn, shownBettingColumns } from "../../record/figures/betting.js";
import type { TableColumn } from "../../record/figures/figure.js";
import { forecastColumn, pairColumn } from "../../record/figures/forecasts.js";
import { shownUsageColumns, usageColumn } from "../../record/figures/usage.js";
import { waitHead, waitWords } from "../../text/early-signs.js";
import { formatBrier, formatCount, noFigure } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { mixedModelsSentence } from "../../text/models.js";
import { voidedRoundsWords } from "../../text/operator-voids.js";
import { briefPairVerdictWords, pairNames, pairsCaption, pairsInTableOrder } from "../../text/pairs.js";
import { bettingCaption, preSeasonWords, unrankedBettorsWords, usageCaption } from "../../text/standings.js";
import { upcomingWords } from "../../text/status.js";
import { duelSweepWords } from "../../text/sweeps.js";
import { clamp, wrap } from "../layout/fit.js";
import { bySign, dim, type Line, plain, type Tone, warn } from "../layout/line.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { verdict } from "./crowd-comparison.js";
import { type Context, type Page, type Section, sectionOf, toneOf, whenLoaded } from "./page.js";
import { agentColumn, agentsSection, figureColumn, verdictColumn, wideColumn } from "./standings-columns.js";
import { earlySignsTable, forecastTable } from "./standings-forecasts.js";
import { plotSections } from "./standings-plots.js";

export function standingsPage(context: Context): Page {
  return whenLoaded(context.queries.read("standings"), (standings) => {
    const results = [forecastTable, earlySignsTable, pairTable, bettingTable].map((build) => build(standings, context));
    const usedRows = results.reduce((sum, { rows, notes = [] }) => sum + rows.length + notes.length + 3, 0);
    const plotHeight = clamp(context.height - usedRows - 2, 12, 24);
    return {
      kind: "list",
      intro: whyEmpty(standings, context),
      sections: [
        ...results,
        ...plotSections(standings, context, plotHeight),
        ...[usageTable, modelTable, duelTable].map((build) => build(standings, context)),
      ],
    };
  });
}

function whyEmpty(standings: Standings, { status, nowMs, width }: Context): Line[] {
  if (standings.marketsResolved > 0) return [];
  const waiting =
    standings.marketsOpen > 0
      ? `Scores appear as markets resolve, and ${formatCount(standings.marketsOpen, "swept market")} ${standings.marketsOpen === 1 ? "is" : "are"} open.`
      : `Scores appear as swept markets resolve. Next sweep: ${upcomingWords(status.nextSweep, nowMs)}.`;
  return [...wrap([plain(preSeasonWords(standings) || `No forecast is scored yet. ${waiting}`)], width), []];
}

function pairTable(standings: Standings, { status, width }: Context): Section {
  const pairs = standings.marketsResolved > 0 ? pairsInTableOrder(standings) : [];
  const columns: Column<Pair>[] = [
    {
      title: heads.pair,
      shrinksTo: 18,
      cell: (pair) => {
        const [a, b] = pairNames(pair, standings);
        return [toneOf(status, pair.a)(a), dim(" vs "), toneOf(status, pair.b)(b)];
      },
    },
    figureColumn(pairColumn.meanDiff),
    {
      title: heads.verdict,
      cell: (pair) => (pair.winner ? plain : dim)(briefPairVerdictWords(pair, standings)),
      shrinksTo: 22,
    },
    {
      title: waitHead,
      cell: (pair) => waitWords(pair, [pair.a, pair.b], standings),
      value: ({ sweepsToVerdict }) => sweepsToVerdict,
    },
    wideColumn(pairColumn.interval),
  ];
  return sectionOf(pairsCaption.name, table(pairs, columns, width), {
    id: ({ a, b }) => `pair ${a} ${b}`,
    scope: pairsCaption.scope,
  });
}

function bettingTable(standings: Standings, { status, width }: Context): Section {
  const toneFor = (figure: TableColumn<BettingLine>, { profit }: BettingLine): Tone =>
    figure === bettingColumn.profit ? bySign(profit) : plain;
  const columns: Column<BettingLine>[] = [
    figureColumn(bettingColumn.rank, () => dim),
    agentColumn(status, standings),
    ...shownBettingColumns.console.map((figure) => figureColumn(figure, (row) => toneFor(figure, row))),
    ...shownBettingColumns.wideConsole.map(wideColumn),
  ];
  const notes = [
    mixedModelsSentence(standings.betting),
    voidedRoundsWords(standings.roundsVoidedByOperator),
    unrankedBettorsWords(standings),
  ];
  const rows = standings.roundsCounted > 0 ? [...standings.betting, standings.crowdBetting] : [];
  return {
    ...agentsSection<BettingLine>(bettingCaption(standings), rows, columns, width),
    whenEmpty: "A regular round counts once its market has resolved.",
    notes: notes.flatMap((note) => (note ? wrap([dim(note)], width) : [])),
  };
}

function usageTable(standings: Standings, { status, width }: Context): Section {
  const columns: Column<Spending>[] = [
    agentColumn(status, standings),
    ...shownUsageColumns.map((figure) =>
      figureColumn<Spending>(figure, ({ modelSwitches }) =>
        figure !== usageColumn.modelSwitches ? plain : modelSwitches > 0 ? warn : dim,
      ),
    ),
  ];
  return agentsSection(usageCaption, standings.spending, columns, width);
}

/** Results by model, shown only once some contestant has a score by another model than its present one. */
function modelTable(standings: Standings, { status, width }: Context): Section {
  const { forecastsByModel } = standings;
  const hasChanges = forecastsByModel.some(
    ({ agent, model }) => status.roster.find(({ key }) => key === agent)?.model !== model,
  );
  const columns: Column<ModelStanding>[] = [
    agentColumn(status, standings),
    { title: "Model", shrinksTo: 24, cell: ({ model }) => model },
    ...[forecastColumn.brier, forecastColumn.n, forecastColumn.answered].map((figure) => figureColumn(figure)),
    verdictColumn,
  ];
  return agentsSection(
    { name: "By model", scope: "against the crowd" },
    hasChanges ? forecastsByModel : [],
    columns,
    width,
  );
}

function duelTable(standings: Standings, { status, width }: Context): Section {
  const columns: Column<DuelStanding>[] = [
    agentColumn(status, standings),
    { title: heads.newModel, shrinksTo: 20, cell: ({ newModel }) => newModel },
    numberColumn(heads.brier, ({ result }) => result?.newBrier ?? null, formatBrier),
    { title: heads.oldModel, shrinksTo: 20, cell: ({ oldModel }) => oldModel },
    numberColumn(heads.brier, ({ result }) => result?.oldBrier ?? null, formatBrier),
    numberColumn(
      heads.scored,
      ({ result }) => result?.n,
      (n) => String(n ?? noFigure),
    ),
    {
      title: "The new one is",
      cell: ({ result }) =>
        result?.newVsOld ? verdict(result.newVsOld) : dim(result ? "nothing to score" : "not yet scored"),
    },
    { title: heads.sweep, optional: true, cell: (duel) => dim(duelSweepWords(duel)) },
  ];
  return agentsSection({ name: "Duels", scope: "not counted" }, standings.duels, columns, width);
}
