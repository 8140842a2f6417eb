import type { ReactElement } from "react";
import type { AgentBets } from "../data/agent-history.js";
import type { ForecastHistory } from "../data/standings.js";
import { sweepPath } from "../paths.js";
import { AsWritten, Link, useWords } from "./page.js";
import { Section, WithNote } from "./parts.js";
import { Table } from "./table.js";

const mostDays = 20;

interface OutagesProps {
  lostForecasts: number;
  lostDays: ForecastHistory["lostDays"];
  bets: AgentBets;
}

export function OutagesSection({
  lostForecasts,
  lostDays,
  bets: { voidRounds, selfVoided },
}: OutagesProps): ReactElement {
  const { say, count, shortDate } = useWords();
  const losses = [
    lostForecasts > 0 &&
      say("It lost the chance to make {count, plural, one {# forecast} other {# forecasts}}.", {
        count: lostForecasts,
      }),
    voidRounds > 0 &&
      say("Faults voided {count, plural, one {# betting round} other {# betting rounds}} that it was in.", {
        count: voidRounds,
      }),
    selfVoided > 0 &&
      say(
        "For its betting rank, {count, plural, one {# round voided by its own account counts} other {# rounds voided by its own account count}} as having no bet.",
        { count: selfVoided },
      ),
  ];
  return (
    <Section
      title={say("What it lost to outages")}
      about={say(
        "An outage, a failed login or a usage limit is no miss. If the only evidence is the agent’s own report, the day counts towards its rank as a tie with the crowd, and as unanswered.",
      )}
    >
      <p>{losses.filter(Boolean).join(" ") || say("Nothing so far.")}</p>
      {lostDays.length > 0 && (
        <Table
          label={say("What it lost to outages")}
          rows={lostDays.slice(-mostDays).reverse()}
          columns={[
            { head: say("Sweep"), cell: ({ date }) => <Link to={sweepPath(date)}>{shortDate(date)}</Link> },
            {
              head: say("Cause"),
              cell: ({ cause, reason }) => (
                <WithNote note={reason && <AsWritten>{reason}</AsWritten>}>{say(cause)}</WithNote>
              ),
            },
            { head: say("Questions"), kind: "figure", cell: ({ questions }) => count(questions) },
          ]}
        />
      )}
    </Section>
  );
}
