import type { Digest } from "../../contract/digest.js";
import type { CostQuery, CostReport, CostTotal, VersionCost } from "../../contract/money.js";
import { periodCostWords } from "../../text/digest.js";
import { formatCost, formatCount, formatPercent, formatTokens } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { budgetWords, dailyPlanWords } from "../../text/money.js";
import { phrases } from "../../text/phrases.js";
import { upgradeFindings, versionsCaveat, versionTables } from "../../text/versions.js";
import type { QueryResult } from "../data/queries.js";
import { accent, bad, dim, plain, strong } from "../layout/line.js";
import { labelled, layOut, type Paragraph, paragraph } from "../layout/paragraph.js";
import { drawBar } from "../layout/plot.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { type Context, type Page, type Section, sectionOf, type Target, toneOf, whenLoaded } from "./page.js";
import { agentName, playsCacheKey } from "./record-spans.js";

type Row = CostReport["rows"][number];

export function costPage(context: Context): Page {
  const { queries, status, sinceMs, width } = context;
  const read = (by: CostQuery["by"]): QueryResult<CostReport> =>
    queries.readCached(playsCacheKey(status), "cost", { by });
  return whenLoaded(read("agent"), (report) => {
    // Each grouping is a job, so the others wait until the first is on screen.
    const digest = queries.read("digest", { sinceMs }).value;
    const [kinds, days, versions] = [read("kind"), read("day"), read("version")];
    const problem = kinds.error ?? days.error ?? versions.error;
    const facts = [
      ...(problem ? [paragraph(bad(`Not up to date: ${problem}`))] : []),
      ...moneyFacts(report, context),
      labelled("CLI upgrades", versions.value ? upgradeWords(versions.value.versions ?? []) : dim("…")),
      ...lastFinding(versions.value?.versions ?? []),
    ];
    const dayRows = days.value?.rows.toReversed() ?? [];
    return {
      kind: "list",
      isLoading: problem === null && [kinds, days, versions].some(({ value }) => value === null),
      intro: [...layOut(facts, width), []],
      sections: [
        agentsSection(report.rows, digest, context),
        totalsSection("By kind", dearestFirst(kinds.value?.rows ?? []), "Kind", context),
        ...versionSections(versions.value?.versions ?? [], context),
        totalsSection("By day", dayRows, heads.date, context),
      ],
    };
  });
}

function moneyFacts(report: CostReport, { status, height }: Context): Paragraph[] {
  const { rows, totalUsd, isLowerBound, runsWithUnknownCost: unknown } = report;
  const total = rows.length === 0 ? "nothing has run" : formatCost(totalUsd, isLowerBound);
  return [
    labelled("In all", [strong(total), dim(unknown > 0 ? ` · ${formatCount(unknown, "run")} with no cost` : "")]),
    labelled("Budget", budgetWords(status.budget, report)),
    ...(height > 30 ? [labelled("Plan", dailyPlanWords(status))] : []),
  ];
}

/** A row also begins where only the model changed, which is no upgrade of the CLI. */
function upgradeWords(versions: VersionCost[]): string {
  const upgrades = versions.filter(({ agent, cliVersion }, index) => {
    const earlier = versions.slice(0, index).filter((row) => row.agent === agent && row.cliVersion !== null);
    return cliVersion !== null && earlier.length > 0 && earlier.every((row) => row.cliVersion !== cliVersion);
  });
  const last = upgrades.toSorted((a, b) => Date.parse(a.firstDate) - Date.parse(b.firstDate)).at(-1);
  if (!last) return "none";
  return phrases(`${upgrades.length}, compared below`, `last: ${last.name} ${last.cliVersion}, ${last.firstDate}`);
}

/** What the last upgrade of the agent whose row is newest did to its cost. */
function lastFinding(versions: VersionCost[]): Paragraph[] {
  const newestFirst = versions.toSorted((a, b) => Date.parse(b.firstDate) - Date.parse(a.firstDate));
  const finding = newestFirst
    .map(({ agent }) => upgradeFindings(versions.filter((row) => row.agent === agent)).at(-1))
    .find(Boolean);
  return finding ? [labelled("", finding)] : [];
}

function dearestFirst(rows: Row[]): Row[] {
  return rows.toSorted((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0));
}

function agentsSection(rows: Row[], digest: Digest | null, context: Context): Section {
  const periodColumn = (period: "today" | "month", title: string): Column<Row> => {
    const totalOf = ({ key }: Row): CostTotal | undefined =>
      digest?.contestants.find(({ agent }) => agent === key)?.[period];
    return {
      title,
      align: "right",
      cell(row): string {
        const total = totalOf(row);
        return total ? periodCostWords(total) : "";
      },
      value: (row) => totalOf(row)?.costUsd,
    };
  };
  const columns: Column<Row>[] = [
    { title: heads.agent, shrinksTo: 10, cell: ({ key }) => agentName(context.status, key) },
    ...totalColumns(rows, [periodColumn("month", "Month"), periodColumn("today", "Today")]),
  ];
  return sectionOf("By agent", table(dearestFirst(rows), columns, context.width), {
    id: ({ key }) => `agent ${key}`,
    target: ({ key }) => agentTarget(key, context),
  });
}

function totalsSection(title: string, rows: Row[], head: string, { width }: Context): Section {
  const columns: Column<Row>[] = [{ title: head, cell: ({ key }) => key }, ...totalColumns(rows, [])];
  return sectionOf(title, table(rows, columns, width), { id: ({ key }) => `${title} ${key}` });
}

function totalColumns(rows: Row[], periods: Column<Row>[]): Column<Row>[] {
  const costsUsd = rows.map(({ costUsd }) => costUsd ?? 0);
  const [totalUsd, mostUsd] = [costsUsd.reduce((sum, each) => sum + each, 0), Math.max(...costsUsd)];
  const tokens = (title: string, field: "inputTokens" | "outputTokens"): Column<Row> => ({
    title,
    align: "right",
    optional: true,
    cell: (row) => formatTokens(row[field], row.areTokensLowerBound),
    value: (row) => row[field],
  });
  const share: Column<Row> = {
    title: "Share",
    cell: ({ costUsd }) =>
      costUsd === null
        ? ""
        : [plain(`${formatPercent(costUsd / totalUsd).padStart(4)} `), ...drawBar(costUsd / mostUsd, 8, accent)],
    value: ({ costUsd }) => costUsd,
  };
  return [
    {
      title: heads.cost,
      align: "right",
      cell: ({ costUsd, isLowerBound }) => formatCost(costUsd, isLowerBound),
      value: ({ costUsd }) => costUsd,
    },
    ...(totalUsd > 0 ? [share] : []),
    ...periods,
    numberColumn(heads.runs, ({ runs }) => runs, String),
    tokens(heads.inputTokens, "inputTokens"),
    tokens(heads.outputTokens, "outputTokens"),
  ];
}

/** The rows are each agent's versions in turn, which is what makes them comparable, so they are not sorted. */
function versionSections(versions: VersionCost[], context: Context): Section[] {
  return versionTables.map(({ title, columns }) => {
    const drawn = columns.map(
      ({ head, text, isText }, index): Column<VersionCost> => ({
        title: head,
        cell: (row) => (index === 0 ? toneOf(context.status, row.agent) : plain)(text(row)),
        ...(isText ? { shrinksTo: 10 } : { align: "right" }),
      }),
    );
    const section = sectionOf(title, table(versions, drawn, context.width), {
      id: ({ agent, cliVersion, model }) => `${title} ${agent} ${cliVersion} ${model}`,
      target: ({ agent }) => agentTarget(agent, context),
      detail: () => [paragraph(dim(versionsCaveat))],
    });
    return { ...section, scope: "exploratory", sortKeys: [] };
  });
}

/** A duel's side and a former contestant may have cost something, and have no page. */
function agentTarget(agent: string, { status }: Context): Target {
  return status.roster.some(({ key }) => key === agent) ? { opens: { name: "agent", agent } } : {};
}
