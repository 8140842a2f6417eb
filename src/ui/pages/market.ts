import type { MarketStory, StoryForecast, StoryLine, StoryPrices, StorySweep } from "../../contract/market-story.js";
import type { Round } from "../../contract/records.js";
import { roundTo } from "../../contract/units.js";
import { formatBrier, formatUtc } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  chancesWords,
  type Fact,
  factsOf,
  forecastWords,
  formatVsCrowd,
  idsWords,
  momentLabel,
  playWords,
  pricePathWords,
  questionWords,
  roundScopeWords,
  rulesWords,
  stampedWords,
  stampWords,
  storyHeads,
  sweepScopeWords,
  turnsOf,
} from "../../text/market-story.js";
import { closesWords } from "../../text/markets.js";
import { phrases } from "../../text/phrases.js";
import { bySign, dim, joined, type Line, plain, strong, warn } from "../layout/line.js";
import { labelled, layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { entryColumns } from "./bets.js";
import {
  type Context,
  type Page,
  type Route,
  type Section,
  sectionOf,
  type Target,
  toneOf,
  whenLoaded,
} from "./page.js";
import { prices, resolution, roundTarget, timeColumn } from "./record-spans.js";
import { rationaleLines } from "./round.js";

/** The crowd has no run. */
type Forecaster = Pick<StoryForecast, "agent" | "name" | "brier" | "vsCrowd"> & { runId: number | null; words: Line };

const maxQuestionRows = 2;

/** `name` is a condition id, or a short id where a row knows no other. */
export function marketPage(name: string, context: Context): Page {
  return whenLoaded(context.queries.read("market", { market: name }), (story) => {
    const { sweep, round, candidate } = story;
    const sections = [
      factsSection(story, context),
      ...(sweep ? [forecastsSection(story, sweep, context)] : []),
      ...(round ? [betsSection(round, context)] : []),
      pricesSection(story, context),
      linesSection(story, context),
    ];
    return {
      kind: "list",
      intro: introOf(story, context),
      sections: sections.map((section) => withTarget(section, candidate ? { market: candidate } : {})),
    };
  });
}

/** The market can be vetoed or played from any row. */
function withTarget(section: Section, shared: Target): Section {
  return { ...section, rows: section.rows.map((row) => ({ ...row, target: () => ({ ...shared, ...row.target() }) })) };
}

function introOf(story: MarketStory, { nowMs, width }: Context): Line[] {
  const { market, status } = story;
  const state = market && (status ? resolution(market, status, nowMs) : plain(closesWords(market)));
  const facts = joined([dim(`market ${idsWords(story)}`), state ?? [], (story.vetoed ? warn : dim)(playWords(story))]);
  const path = pricePathWords({ ...story, nowMs });
  return [
    ...layOut([paragraph(strong(questionWords(story)))], width).slice(0, maxQuestionRows),
    ...layOut([paragraph(facts), ...(path ? [paragraph(path)] : [])], width),
  ];
}

/** The rules, the results and the voids. Each opens all of them in full. */
function factsSection(story: MarketStory, { width }: Context): Section {
  const facts: Fact[] = [[storyHeads.rules, rulesWords(story)], ...turnsOf(story)];
  const columns: Column<Fact>[] = [
    { name: "Fact", cell: ([label]) => dim(label) },
    { name: "Text", shrinksTo: 20, cell: ([, words]) => words },
  ];
  return sectionOf(
    "",
    { ...table(facts, columns, width), sortKeys: [] },
    {
      id: (fact) => `fact ${facts.indexOf(fact)}`,
      target: () => ({
        opens: { name: "text", title: "Market", paragraphs: factsOf(story).map((fact) => labelled(...fact)) },
      }),
    },
  );
}

function forecastsSection({ conditionId }: MarketStory, sweep: StorySweep, { status, width }: Context): Section {
  const { date, crowd, marketId, marketVoid } = sweep;
  const crowdWords = [plain(chancesWords(sweep.outcomes, crowd.probabilities))];
  const rows: Forecaster[] = [
    { agent: "", name: heads.crowd, runId: null, words: crowdWords, brier: crowd.brier, vsCrowd: null },
    ...sweep.forecasts.map((forecast) => {
      const tone = forecast.answer && "probabilities" in forecast.answer ? plain : warn;
      return { ...forecast, words: [tone(forecastWords(forecast, sweep))] };
    }),
  ];
  const scores: Column<Forecaster>[] = [
    numberColumn(heads.brier, ({ brier }) => brier, formatBrier),
    numberColumn(
      heads.difference,
      ({ vsCrowd }) => vsCrowd,
      (gap) => bySign(-roundTo(gap ?? 0, 3))(formatVsCrowd(gap)),
    ),
  ];
  const columns: Column<Forecaster>[] = [
    { title: heads.agent, shrinksTo: 12, cell: ({ agent, name }) => toneOf(status, agent)(name) },
    { title: storyHeads.forecast, shrinksTo: 24, cell: ({ words }) => words },
    ...(sweep.scoring === "scored" ? scores : []),
  ];
  const isVoidable = sweep.sealed && (marketVoid !== null || sweep.void === null);
  return sectionOf("Forecasts", table(rows, columns, width), {
    id: ({ runId }) => `forecast ${runId}`,
    scope: sweepScopeWords(sweep),
    target: ({ runId }) => ({
      opens: runId === null ? { name: "sweep", date } : { name: "run", runId, play: { date }, at: { marketId } },
      ...(isVoidable && { sweepPart: { date, market: conditionId, isVoid: marketVoid !== null } }),
    }),
  });
}

function betsSection(round: Round, context: Context): Section {
  const at = { marketId: round.market.id };
  return sectionOf("Bets", table(round.entries, entryColumns(context, round), context.width), {
    id: ({ runId }) => `bet ${runId}`,
    scope: roundScopeWords(round),
    target: ({ runId }) => ({ ...roundTarget(round), opens: { name: "run", runId, play: { roundId: round.id }, at } }),
    below: (entry) => rationaleLines(entry, context.width),
  });
}

function pricesSection(story: MarketStory, { nowMs, width }: Context): Section {
  const columns: Column<StoryPrices>[] = [
    { name: "Moment", cell: (each) => momentLabel(each, nowMs) },
    { ...timeColumn("", ({ atMs }) => atMs), name: heads.when },
    { name: "Prices", shrinksTo: 20, cell: prices },
  ];
  return sectionOf("Prices", table(story.prices, columns, width), {
    id: ({ moment }) => `prices ${moment}`,
    scope: "UTC",
    target: ({ moment }) => {
      if (moment === "round" && story.round) return roundTarget(story.round);
      return moment.startsWith("sweep") && story.sweep ? { opens: { name: "sweep", date: story.sweep.date } } : {};
    },
  });
}

function linesSection({ lines }: MarketStory, { width }: Context): Section {
  const columns: Column<StoryLine>[] = [
    numberColumn(storyHeads.line, ({ seq }) => seq, String),
    timeColumn(heads.when, ({ atMs }) => atMs),
    { title: heads.what, shrinksTo: 44, cell: ({ summary }) => summary },
    width < 100
      ? { title: storyHeads.stamped, cell: ({ stamp }) => dim(stamp ? "yes" : "no") }
      : { title: storyHeads.stamped, cell: (line) => dim(stampedWords(line)) },
  ];
  return sectionOf("Ledger", table(lines, columns, width), {
    id: ({ seq }) => `line ${seq}`,
    target: (line) => ({ opens: routeOf(line) }),
    detail: lineInFull,
  });
}

function routeOf(line: StoryLine): Route {
  const { type, roundId, date } = line;
  const isWordy = type === "incident" || type === "audit";
  if (!isWordy && roundId !== null) return { name: "round", roundId };
  if (!isWordy && date !== null) return { name: "sweep", date };
  return { name: "text", title: "Ledger", paragraphs: lineInFull(line) };
}

function lineInFull(line: StoryLine): Paragraph[] {
  return [
    labelled(`${storyHeads.line} ${line.seq}`, phrases(formatUtc(line.atMs), line.summary)),
    labelled(storyHeads.stamped, stampWords(line)),
  ];
}
