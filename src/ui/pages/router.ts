import { heading } from "../layout/line.js";
import { agentPage } from "./agent.js";
import { betsPage } from "./bets.js";
import { costPage } from "./cost.js";
import { engineLogPage } from "./engine-log.js";
import { helpPage } from "./help.js";
import { incidentsPage } from "./incidents.js";
import { livePage } from "./live.js";
import { marketPage } from "./market.js";
import { marketsPage } from "./markets.js";
import { nextSweepPage } from "./next-sweep.js";
import type { Context, Page, Route } from "./page.js";
import { reviewPage } from "./review.js";
import { roundPage } from "./round.js";
import { rulesPage } from "./rules.js";
import { runPage } from "./run.js";
import { searchPage } from "./search.js";
import { sourcesPage } from "./sources.js";
import { standingsPage } from "./standings.js";
import { sweepPage } from "./sweep.js";
import { sweepsPage } from "./sweeps.js";

const plainPages = {
  Live: livePage,
  Bets: betsPage,
  Sweeps: sweepsPage,
  Standings: standingsPage,
  Markets: marketsPage,
  Incidents: incidentsPage,
  Rules: rulesPage,
  Cost: costPage,
  log: engineLogPage,
  "next-sweep": nextSweepPage,
  help: helpPage,
};

export function pageAt(route: Route, context: Context): Page {
  switch (route.name) {
    case "round":
      return roundPage(route.roundId, context);
    case "sweep":
      return sweepPage(route.date, context);
    case "market":
      return marketPage(route.conditionId, context);
    case "review":
      return reviewPage(route.runId, context);
    case "agent":
      return agentPage(route.agent, context);
    case "run":
      return runPage(route, context);
    case "search":
      return searchPage(route, context);
    case "sources":
      return sourcesPage(route, context);
    case "text":
      return { kind: "document", intro: [[heading(route.title)]], paragraphs: route.paragraphs };
    default:
      return plainPages[route.name](context);
  }
}
