// The Atom feed. It names no pick, because a reader's copy would go on showing it after a void.
import type { ReactNode } from "react";
import { isoOf, toSeconds } from "../contract/units.js";
import type { PublicIncident } from "../record/facts/history.js";
import type { PublicRound } from "../record/facts/round.js";
import { auditActions, auditSubjects } from "../record/ledger/subjects.js";
import type { PublicRecord } from "../record/public-record.js";
import { settledAtMsOf } from "../record/stats/round-outcome.js";
import { cleanMarkup } from "../text/clean.js";
import { resultWords } from "./components/market-result.js";
import { endingOf, roundSummaryOf } from "./components/round-summary.js";
import { incidentLinkOf, questionOf, sweepDateOf, unpaidRoundOf } from "./data/incident-links.js";
import { counted } from "./labels.js";
import { englishWords } from "./language/words.js";
import { incidentNews } from "./news/incidents.js";
import { questionSentence } from "./news/play-incidents.js";
import { voidWords } from "./news/voids.js";
import { roundPath, sitePaths, sweepPath } from "./paths.js";
import type { Masthead, SiteData } from "./site-data.js";
import { notice, type SiteFile } from "./site-file.js";

const mostEntries = 50;
const signature = `<?xml version="1.0" encoding="utf-8"?>\n<!-- ${notice} -->\n`;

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
    content: () => signature + cleanMarkup(feedText(masthead, verdict, atMs, entries)),
  };
}

function entriesOf(site: SiteData): Entry[] {
  const { sweeps, record } = site;
  const revisedAtMs = revisionTimesOf(record);
  const roundAtMs = (round: PublicRound): number =>
    Math.max(
      round.endedAtMs ?? round.startedAtMs,
      settledAtMsOf(round) ?? 0,
      revisedAtMs(auditSubjects.round(round.id)),
      revisedAtMs(auditSubjects.market(round.market.id)),
    );
  const endedRounds = record.rounds.filter(({ state }) => state !== "running");
  return [
    ...latest(sweeps, ({ seal }) => Math.max(seal.sealedAtMs, revisedAtMs(auditSubjects.sweep(seal.date)))).map(
      ({ item: { seal, exclusion, questions }, atMs }) => ({
        id: `sweep:${seal.sha256}`,
        title: `The forecasts of ${englishWords.longDate(seal.date)}`,
        summary: `${exclusion === "void" ? "Void. " : ""}${counted(seal.forecasts, "forecast")} on ${counted(questions, "question")}, sealed with SHA-256 ${seal.sha256}.`,
        path: sweepPath(seal.date),
        atMs,
      }),
    ),
    ...latest(endedRounds, roundAtMs).map(({ item: round, atMs }) => ({
      id: `round:${round.id}:${toSeconds(round.startedAtMs)}`,
      title: `Round ${round.id}: ${round.market.question}`,
      summary: roundSentences(round),
      path: roundPath(round.id),
      atMs,
    })),
    ...latest(record.incidents, ({ openedAtMs }) => openedAtMs).map(({ item: incident, atMs }) => {
      const { title, sentences, points } = incidentNews(incident, englishWords);
      const { path, anchor } = incidentLinkOf(incident);
      return {
        id: `incident:${incident.id}:${toSeconds(atMs)}`,
        title: `Incident: ${title}`,
        summary: [...questionSentences(incident, site), ...sentences, ...points.map((point) => `${point}.`)].join(" "),
        path: `${path}#${anchor}`,
        atMs,
      };
    }),
  ];
}

/** The incidents' page has a link to the question instead. A correction quotes its own. */
function questionSentences(incident: PublicIncident, { sweeps, record }: SiteData): ReactNode[] {
  if (typeof incident.params?.market_id !== "string" || incident.code === "result_corrected") return [];
  const sweepDate = sweepDateOf(incident);
  const sweep = sweeps.findLast(({ date }) => date === sweepDate);
  const question = sweep
    ? questionOf(incident, sweep.date, record)?.text
    : unpaidRoundOf(incident, record)?.market.question;
  return question ? [questionSentence(question, englishWords)] : [];
}

function latest<Item>(items: Item[], atMsOf: (item: Item) => number): { item: Item; atMs: number }[] {
  const timed = items.map((item) => ({ item, atMs: atMsOf(item) }));
  return timed.sort((left, right) => left.atMs - right.atMs).slice(-mostEntries);
}

/** When each subject was last voided, restored or corrected. The audit log only grows, so these times never go back. */
function revisionTimesOf({ audit }: PublicRecord): (subject: string) => number {
  const revisions = [auditActions.void, auditActions.unvoid, auditActions.correct];
  const timesMs = new Map<string, number>();
  for (const { action, subject, atMs } of audit) {
    if (revisions.includes(action)) timesMs.set(subject, Math.max(atMs, timesMs.get(subject) ?? 0));
  }
  return (subject) => timesMs.get(subject) ?? 0;
}

function roundSentences(round: PublicRound): string {
  if (round.void) return `Void. ${voidWords(round.void, englishWords)}`;
  const summary = roundSummaryOf(round);
  return `${summary.winner === null ? "" : "The result was "}${resultWords(englishWords, endingOf(summary))}.`;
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
