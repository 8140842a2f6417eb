// The lists of sweeps, rounds, questions and incidents: a page of the latest, and a page for each month.

import type { ReactElement, ReactNode } from "react";
import { latestResults } from "../../contract/memoized.js";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import { groupBy } from "../../record/stats/aggregate.js";
import { type Message, message } from "../../text/message.js";
import { compareText } from "../../text/order.js";
import { Page } from "../components/frame.js";
import { type IncidentItem, IncidentList, incidentItemsOf } from "../components/incident-list.js";
import { MonthLinks } from "../components/month-links.js";
import { htmlPages, useWords } from "../components/page.js";
import { Heading, Neighbours, Section } from "../components/parts.js";
import { QuestionList } from "../components/question-list.js";
import { RoundList } from "../components/round-list.js";
import { type RoundSummary, roundSummaryOf } from "../components/round-summary.js";
import { SweepList } from "../components/sweep-list.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { marketPlaysOf } from "../data/market-plays.js";
import { type ListedQuestion, questionsIn } from "../data/questions.js";
import { type ListName, monthPath, sitePaths } from "../paths.js";
import type { Masthead, SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

interface List<Item> {
  name: ListName;
  title: Message;
  about: Message;
  /** How many the first page shows. */
  latest: number;
  /** The links to the months come before the latest items, in a list that readers come to search. */
  isIndex?: true;
  render(items: Item[]): ReactNode;
}

/** One month of a list. `inputs` decide its items, which are worked out only if a page has to be made. */
interface Month<Item> {
  month: string;
  inputs: unknown;
  /** Newest first. */
  items(): Item[];
}

const sweeps: List<ListedSweep> = {
  name: "sweeps",
  title: message("Daily forecasts"),
  about: message(
    "Each day, every AI agent forecasts the same questions from a prediction market, in one sweep. A gap below zero beat the crowd, but one day’s winner is mostly luck.",
  ),
  latest: 30,
  render: (items) => <SweepList sweeps={items} />,
};

const rounds: List<RoundSummary> = {
  name: "rounds",
  title: message("Betting rounds"),
  about: message(
    "In a round, every AI agent has a few minutes to research one question from a prediction market and place one bet.",
  ),
  latest: 30,
  render: (items) => <RoundList rounds={items} />,
};

const questions: List<ListedQuestion> = {
  name: "questions",
  title: message("Questions"),
  about: message(
    "Every question from a prediction market that the AI agents forecast or bet on, by the day that its market closes.",
  ),
  latest: 60,
  isIndex: true,
  render: (items) => <QuestionList questions={items} />,
};

const incidents: List<IncidentItem> = {
  name: "incidents",
  title: message("Incidents"),
  about: message(
    "Everything that went wrong in this benchmark of AI agents, and every void, correction and other step of the operator’s, with its effect.",
  ),
  latest: 30,
  render: (items) => <IncidentList items={items} />,
};

export function* listPages(site: SiteData): Generator<SiteFile> {
  const { masthead, record } = site;
  yield* pagesOf(masthead, sweeps, monthsOf(site.sweeps));
  yield* pagesOf(masthead, rounds, monthsOf(record.rounds.map(roundSummaryOf)));
  yield* pagesOf(masthead, incidents, monthsOf(incidentItemsOf(record, site.sweeps)));
  yield* pagesOf(masthead, questions, questionMonthsOf(site));
}

/** `items` come oldest first. */
function monthsOf<Item extends { date: string }>(items: Item[]): Month<Item>[] {
  const byMonth = groupBy(items.toReversed(), ({ date }) => date.slice(0, "YYYY-MM".length));
  return [...byMonth].map(([month, own]) => ({ month, inputs: own, items: () => own }));
}

function questionMonthsOf(site: SiteData): Month<ListedQuestion>[] {
  const plays = marketPlaysOf(site);
  const fingerprints = new Map(site.sweeps.map(({ date, fingerprint }) => [date, fingerprint]));
  // A month's languages are made one after another, so one month is all that is worth keeping.
  const latest = latestResults<ListedQuestion[]>();
  return [...plays.months].map(([month, { sweepDates, rounds }]) => ({
    month,
    inputs: [sweepDates.map((date) => fingerprints.get(date)), rounds.map(fingerprintOf)],
    items: () => latest(plays, month, () => questionsIn(month, plays, site.record)),
  }));
}

function* pagesOf<Item>(masthead: Masthead, list: List<Item>, unordered: Month<Item>[]): Generator<SiteFile> {
  const months = unordered.toSorted((left, right) => compareText(left.month, right.month));
  const names = months.map(({ month }) => month);
  for (const [index, { month, inputs, items }] of months.entries()) {
    const [older, newer] = [names[index - 1], names[index + 1]];
    yield* htmlPages({ path: monthPath(list.name, month), masthead }, { inputs, older, newer }, () => (
      <MonthPage {...{ list, month, older, newer }} items={items()} />
    ));
  }
  // Every month has an item, so as many months as items are enough. Those of the index are slow to read, and full.
  const recent = months.slice(list.isIndex ? -2 : -list.latest);
  yield* htmlPages({ path: sitePaths[list.name], masthead }, [names, recent.map(({ inputs }) => inputs)], () => {
    const items = recent.toReversed().flatMap((month) => month.items());
    return <LatestPage list={list} months={names} items={items.slice(0, list.latest)} />;
  });
}

interface MonthProps<Item> extends Record<"older" | "newer", string | undefined> {
  list: List<Item>;
  month: string;
  items: Item[];
}

function MonthPage<Item>({ list, month, items, older, newer }: MonthProps<Item>): ReactElement {
  const words = useWords();
  const [title, about] = [words.say(list.title), words.say(list.about)];
  const neighbour = (other: string | undefined): { to: string; label: string } | null =>
    other ? { to: monthPath(list.name, other), label: words.month(other) } : null;
  return (
    <Page title={`${title}, ${words.month(month)}`} description={about} section={sitePaths[list.name]}>
      <Heading kind={title} title={words.month(month)}>
        {about}
        {list.isIndex && ` ${words.say("To find one, use your browser’s search.")}`}
      </Heading>
      <div className="list">{list.render(items)}</div>
      <Neighbours older={neighbour(older)} newer={neighbour(newer)} />
    </Page>
  );
}

function LatestPage<Item>({
  list,
  months,
  items,
}: {
  list: List<Item>;
  months: string[];
  items: Item[];
}): ReactElement {
  const { say } = useWords();
  const links = months.length > 0 && (
    <Section title={say("By month")}>
      <MonthLinks list={list.name} months={months} />
    </Section>
  );
  return (
    <Page title={say(list.title)} description={say(list.about)} section={sitePaths[list.name]}>
      <Heading title={say(list.title)}>
        {say(list.about)}
        {list.isIndex && ` ${say("To find one, open its month and use your browser’s search.")}`}
      </Heading>
      {list.isIndex && links}
      {list.isIndex && links && <p className="more about">{say("Only the latest questions are below.")}</p>}
      <div className="list">{list.render(items)}</div>
      {!list.isIndex && links}
    </Page>
  );
}
