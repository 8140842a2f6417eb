import type { Candidate } from "../../contract/answers.js";
import type { Warning } from "../../contract/notices.js";
import type { SweepPart } from "../../contract/records.js";
import type { Review } from "../../contract/review.js";
import type { Status } from "../../contract/status.js";
import type { LiveFeed, WatchedPlay } from "../data/live-feed.js";
import type { Queries, QueryResult } from "../data/queries.js";
import { agentTone, bad, dim, type Line, plain, type Size, type Tone, textOf } from "../layout/line.js";
import { type Paragraph, type Places, paragraph } from "../layout/paragraph.js";
import type { SortKey, SortValue, Table } from "../layout/table.js";

export const tabs = ["Live", "Bets", "Sweeps", "Standings", "Markets", "Incidents", "Rules", "Cost"] as const;
export type Tab = (typeof tabs)[number];

export interface RunRoute {
  name: "run";
  runId: number;
  play: { roundId: number } | { date: string };
  /** Where the transcript opens: at a mention of the market of that short id, or at an event, with its words marked. */
  at?: { marketId: string } | { eventIndex: number; term?: string };
}

export interface SearchRoute {
  name: "search";
  text: string;
  agent?: string;
}

/** The sources of every run, or of one agent or one run. With `host`, the uses of that host among them. */
export interface SourcesRoute {
  name: "sources";
  agent?: string;
  runId?: number;
  host?: string;
}

export type Route =
  | { name: Tab | "help" | "log" }
  | { name: "round"; roundId: number }
  | { name: "sweep"; date: string }
  /** A short id will do, where a record has no other. */
  | { name: "market"; conditionId: string }
  | { name: "next-sweep" }
  | { name: "review"; runId: number }
  | { name: "agent"; agent: string }
  | { name: "text"; title: string; paragraphs: Paragraph[] }
  | RunRoute
  | SearchRoute
  | SourcesRoute;

/** One group of keys on the help page. */
export interface KeyHelp {
  title: string;
  keys: { label: string; help: string }[];
}

/** The inputs from which a page is built. */
export interface Context extends Size {
  queries: Queries;
  feed: LiveFeed;
  status: Status;
  /** The engine's clock, which a rehearsal moves faster than real time. */
  nowMs: number;
  /** When the operator last looked, before this visit. */
  sinceMs: number;
  /** How many records a list asks for. */
  limit: number;
  keyHelp: KeyHelp[];
  connected: boolean;
}

/** The selected thing, as far as the keys can act on it. */
export interface Target {
  opens?: Route;
  /** A round that can be voided, or whose void can be reversed. */
  round?: { id: number; isVoid: boolean };
  /** A sealed sweep, or one of its markets or runs. */
  sweepPart?: SweepPart & { isVoid: boolean };
  market?: Candidate;
  /** The condition id of the market that the row names. A row with `market` need not repeat it. */
  marketPage?: string;
  review?: Review;
  /** A warning that can be acknowledged, or has been. */
  warning?: Warning;
  /** The row's whole text, where `opens` leads to what the row names. */
  inFull?: Route;
  copies?: () => string;
}

export interface Row {
  id: string;
  lines: () => Line[];
  /** The text that a filter searches. */
  text: () => string;
  value: (key: SortKey) => SortValue;
  target: () => Target;
  /** Shown under the list while the row is selected. */
  detail?: () => Paragraph[];
}

export interface Section extends Omit<Table<unknown>, "rows"> {
  /** Unique on its page. */
  title: string;
  /** Shown beside the title, in place of the number of rows. */
  scope?: string;
  rows: Row[];
  /** Shown under the rows. */
  notes?: Line[];
  /** Shown when there are no rows. Without it, an empty section is left out. */
  whenEmpty?: string;
  /** There may be older records beyond the limit. */
  hasMore?: boolean;
}

export interface ListPage {
  kind: "list";
  intro: Line[];
  sections: Section[];
  /** Some of its sections have yet to arrive. */
  isLoading?: boolean;
}

export interface DocumentPage {
  kind: "document";
  intro: Line[];
  paragraphs: Paragraph[];
  /** It stands in for a page whose report has yet to arrive. */
  isLoading?: boolean;
  /** The number of the first paragraph. A paragraph keeps its number while others come and go. */
  firstNumber?: number;
  /** The text is still arriving, so the page opens at its end. */
  grows?: boolean;
  places?: Places;
  target?: Target;
  /** The routes that the left and right keys open. */
  neighbours?: [previous: Route, next: Route];
}

export interface GridPage {
  kind: "grid";
  plays: WatchedPlay[];
  footnote: Line;
}

export type Page = ListPage | DocumentPage | GridPage;

/** Builds a page from a report once it has loaded, and shows the error of a request that failed. */
export function whenLoaded<Value, Built extends ListPage | DocumentPage>(
  { value, error }: QueryResult<Value>,
  build: (value: Value) => Built,
): Built | DocumentPage {
  if (value === null) {
    const message = error === null ? [dim("Loading…")] : [bad(error), dim("  Trying again shortly.")];
    return { kind: "document", intro: [[]], paragraphs: [paragraph(message)], isLoading: error === null };
  }
  const page = build(value);
  return error === null ? page : { ...page, intro: [[bad(`Not up to date: ${error}`)], ...page.intro] };
}

interface SectionParts<Item> extends Pick<Section, "scope" | "notes" | "whenEmpty"> {
  id: (item: Item) => string;
  target?: (item: Item) => Target;
  /** Further lines under the row, which are selected with it. */
  below?: (item: Item) => Line[];
  detail?: (item: Item) => Paragraph[];
}

export function sectionOf<Item>(title: string, { rows, ...columns }: Table<Item>, parts: SectionParts<Item>): Section {
  const { id, target, below, detail, ...remarks } = parts;
  // Lines of a log may repeat, and the selection could not pass two rows of one id.
  const counts = new Map<string, number>();
  const distinct = (own: string): string => {
    const earlier = counts.get(own) ?? 0;
    counts.set(own, earlier + 1);
    return earlier === 0 ? own : `${own} #${earlier}`;
  };
  return {
    title,
    ...columns,
    ...remarks,
    rows: rows.map((row) => ({
      id: distinct(id(row.item)),
      lines: () => [row.line(), ...(below?.(row.item) ?? [])],
      text: () => [row.text(), ...(below?.(row.item) ?? []).map(textOf)].join(" "),
      value: row.value,
      target: () => ({ copies: row.text, ...target?.(row.item) }),
      detail: detail && (() => detail(row.item)),
    })),
  };
}

/** An agent has one colour throughout, by its place in the roster. */
export function toneOf({ roster }: Status, agent: string): Tone {
  const position = roster.findIndex(({ key }) => key === agent);
  return position < 0 ? plain : agentTone(position);
}
