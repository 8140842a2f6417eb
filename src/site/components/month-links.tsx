import type { ReactElement } from "react";
import { groupBy } from "../../record/stats/aggregate.js";
import { type ListName, monthPath } from "../paths.js";
import { each, Link, useWords } from "./page.js";
import { Facts } from "./parts.js";

/** A row for each year, the latest first, with a link to each month's page. */
export function MonthLinks({ list, months }: { list: ListName | "files"; months: string[] }): ReactElement {
  const { monthName } = useWords();
  const years = [...groupBy(months, (month) => month.slice(0, 4))].reverse();
  return (
    <Facts
      look="list"
      facts={years.map(([year, own]) => [
        year,
        <p key={year} className="links">
          {each(own, (month) => (
            <Link to={monthPath(list, month)}>{monthName(month)}</Link>
          ))}
        </p>,
      ])}
    />
  );
}
