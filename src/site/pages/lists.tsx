// The lists of sweeps, rounds and incidents: a page of the latest, and a page for each month.

import type { ReactElement, ReactNode } from "react";
import { groupBy } from "../../record/stats/aggregate.js";
import { formatMonth } from "../../text/calendar.js";
import { compareText } from "../../text/order.js";
import { Page } from "../components/frame.js";
import { type IncidentItem, IncidentList, incidentItemsOf } from "../components/incident-list.js";
import { each, htmlPages, Link } from "../components/page.js";
import { Facts, Heading, Neighbours, Section } from "../components/parts.js";
import { RoundList, type RoundSummary, roundSummaryOf } from "../components/round-list.js";
import { SweepList } from "../components/sweep-list.js";
import type { ListedSweep } from "../data/listed-sweep.js";
import { type ListName, monthPath, sitePaths } from "../paths.js";
import type { Masthead, SiteData } from "../site-data.js";
import type { SiteFile } from "../site-file.js";

const latestShown = 30;

interface List<Item> {
  name: ListName;
  title: string;
  about: string;
  render(items: Item[]): ReactNode;
}

const sweeps: List<ListedSweep> = {
  name: "sweeps",
  title: "Daily forecasts",
  about:
    "Each day, every agent forecasts the same questions in one sweep. A gap below zero beat the crowd, but one day’s winner is mostly luck.",
  render: (items) => <SweepList sweeps={items} />,
};

const rounds: List<RoundSummary> = {
  name: "rounds",
  title: "Betting rounds",
  about: "In a round, every agent has a few minutes to research one question and place one bet.",
  render: (items) => <RoundList rounds={items} />,
};

const incidents: List<IncidentItem> = {
  name: "incidents",
  title: "Incidents",
  about: "Everything that went wrong, and every void, correction and other step of the operator’s, with its effect.",
  render: (items) => <IncidentList items={items} />,
};

export function* listPages(site: SiteData): Generator<SiteFile> {
  const { masthead } = site;
  yield* pagesOf(masthead, sweeps, site.sweeps);
  yield* pagesOf(masthead, rounds, site.record.rounds.map(roundSummaryOf));
  yield* pagesOf(masthead, { ...rounds, name: "questions", title: "Questions" }, []);
  yield* pagesOf(masthead, incidents, incidentItemsOf(site.record));
}

/** `items` come oldest first. */
function* pagesOf<Item extends { date: string }>(
  masthead: Masthead,
  list: List<Item>,
  items: Item[],
): Generator<SiteFile> {
  const { name, title, about } = list;
  const section = sitePaths[name];
  const byMonth = groupBy(items.toReversed(), ({ date }) => date.slice(0, "YYYY-MM".length));
  const months = [...byMonth.keys()].sort(compareText);
  const neighbour = (month: string | undefined): { to: string; label: string } | null =>
    month ? { to: monthPath(name, month), label: formatMonth(month) } : null;
  for (const [index, month] of months.entries()) {
    const inputs = {
      listed: byMonth.get(month) ?? [],
      older: neighbour(months[index - 1]),
      newer: neighbour(months[index + 1]),
    };
    yield* htmlPages({ path: monthPath(name, month), masthead }, inputs, ({ listed, older, newer }) => (
      <Page title={`${title}, ${formatMonth(month)}`} description={about} section={section}>
        <Heading kind={title} title={formatMonth(month)}>
          {about}
        </Heading>
        <div className="list">{list.render(listed)}</div>
        <Neighbours older={older} newer={newer} />
      </Page>
    ));
  }
  yield* htmlPages(
    { path: section, masthead },
    { months, latest: items.slice(-latestShown).reverse() },
    ({ latest }) => (
      <Page title={title} description={about} section={section}>
        <Heading title={title}>{about}</Heading>
        <div className="list">{list.render(latest)}</div>
        {months.length > 0 && <Months name={name} months={months} />}
      </Page>
    ),
  );
}

function Months({ name, months }: { name: ListName; months: string[] }): ReactElement {
  const years = [...groupBy(months, (month) => month.slice(0, 4))].reverse();
  return (
    <Section title="By month">
      <Facts
        look="list"
        facts={years.map(([year, own]) => [
          year,
          <p key={year} className="links">
            {each(own, (month) => (
              <Link to={monthPath(name, month)}>{formatMonth(month).split(" ")[0]}</Link>
            ))}
          </p>,
        ])}
      />
    </Section>
  );
}
