// The Atom feed. It names no pick, because a reader's copy would go on showing it after a void.
import { dateOf, isoOf, toSeconds } from "../contract/units.js";
import { resultOf } from "../record/stats/round-outcome.js";
import { formatLongDate } from "../text/calendar.js";
import { cleanMarkup } from "../text/clean.js";
import { incidentAnchor, monthPath, roundPath, sitePaths, sweepPath } from "./paths.js";
import type { Masthead, SiteData } from "./site-data.js";
import { lastChangeMsOf } from "./site-data.js";
import type { SiteFile } from "./site-file.js";
import { counted, roundResultWords } from "./words.js";

const mostEntries = 50;
const signature = '<?xml version="1.0" encoding="utf-8"?>\n<!-- Written by Pitboss, which replaces this file. -->\n';

interface Entry {
  /** It must not change when the site moves. */
  id: string;
  title: string;
  summary: string;
  path: string;
  atMs: number;
}

export function feedFile(site: SiteData, verdict: string): SiteFile {
  const { masthead, updatedAtMs } = site;
  const entries = entriesOf(site)
    .sort((left, right) => right.atMs - left.atMs)
    .slice(0, mostEntries);
  const atMs = entries[0]?.atMs ?? updatedAtMs;
  return {
    path: sitePaths.feed,
    inputs: [masthead, verdict, atMs, entries],
    signature,
    text: () => signature + cleanMarkup(feedText(masthead, verdict, atMs, entries)),
  };
}

function entriesOf({ sweeps, record: { rounds, incidents } }: SiteData): Entry[] {
  return [
    ...sweeps.slice(-mostEntries).map(({ seal, exclusion, questions }) => ({
      id: `sweep:${seal.sha256}`,
      title: `The forecasts of ${formatLongDate(seal.date)}`,
      summary: `${exclusion === "void" ? "Void. " : ""}${counted(seal.forecasts, "forecast")} on ${counted(questions, "question")}, sealed with SHA-256 ${seal.sha256}.`,
      path: sweepPath(seal.date),
      atMs: seal.sealedAtMs,
    })),
    ...rounds
      .filter(({ state }) => state !== "running")
      .map((round) => ({
        id: `round:${round.id}:${toSeconds(round.startedAtMs)}`,
        title: `Round ${round.id}: ${round.market.question}`,
        summary: `${resultOf(round)?.winner ? "The result was " : ""}${roundResultWords(round)}.`,
        path: roundPath(round.id),
        atMs: lastChangeMsOf(round),
      })),
    ...incidents.slice(-mostEntries).map(({ id, title, what, openedAtMs }) => ({
      id: `incident:${id}:${toSeconds(openedAtMs)}`,
      title: `Incident: ${title}`,
      summary: what,
      path: `${monthPath("incidents", dateOf(openedAtMs).slice(0, 7))}#${incidentAnchor(id)}`,
      atMs: openedAtMs,
    })),
  ];
}

function feedText(
  { benchmark, rehearsal, operator, rootAddress }: Masthead,
  verdict: string,
  atMs: number,
  entries: Entry[],
): string {
  const element = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;
  const link = (rel: string, path: string): string =>
    `<link rel="${rel}" href="${escaped((rootAddress ?? "") + path)}"/>`;
  const updated = (timeMs: number): string => element("updated", isoOf(timeMs));
  const marked = (text: string): string => (rehearsal ? `Rehearsal: ${text}` : text);
  return [
    '<feed xmlns="http://www.w3.org/2005/Atom">',
    element("id", rootAddress ?? `urn:pitboss:${rehearsal ? "rehearsal" : "benchmark"}`),
    element("title", marked(benchmark)),
    element("subtitle", verdict),
    `<author>${element("name", operator ?? benchmark)}</author>`,
    updated(atMs),
    link("self", sitePaths.feed),
    link("alternate", sitePaths.home),
    ...entries.map(
      (entry) =>
        `<entry>${element("id", `urn:pitboss:${entry.id}`)}${element("title", marked(entry.title))}${updated(entry.atMs)}` +
        `${link("alternate", entry.path)}${element("summary", entry.summary)}</entry>`,
    ),
    "</feed>\n",
  ].join("\n");
}

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
