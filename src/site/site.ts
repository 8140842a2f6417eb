import { memoized } from "../contract/memoized.js";
import { rankingOf } from "../record/stats/ranking.js";
import { assetFiles } from "./assets.js";
import { badgeFile } from "./cards/badge.js";
import { forecastCards } from "./cards/forecast-cards.js";
import { roundCards } from "./cards/round-cards.js";
import { chartFiles } from "./charts/chart-files.js";
import { csvFiles } from "./csv.js";
import { agentHistoryOf } from "./data/agent-history.js";
import {
  distinctMatches,
  forecastHistoryOf,
  type Match,
  matchesOf,
  pairHistoryOf,
  siteStandingsOf,
  sweepVoidsOf,
} from "./data/standings.js";
import { feedFile } from "./feed.js";
import { englishWords } from "./language/words.js";
import { agentPage } from "./pages/agent.js";
import { dataPage } from "./pages/data.js";
import { filesPages } from "./pages/files.js";
import { homePage } from "./pages/home.js";
import { listPages } from "./pages/lists.js";
import { methodologyPage } from "./pages/methodology.js";
import { pairPage } from "./pages/pair.js";
import { roundPages } from "./pages/round.js";
import { sweepPages } from "./pages/sweep.js";
import { transcriptPages } from "./pages/transcript.js";
import { verifyPage } from "./pages/verify.js";
import type { SiteSource } from "./site-data.js";
import { siteDataOf } from "./site-data.js";
import type { SiteFile } from "./site-file.js";
import { crowdSentence, modelsSentence } from "./verdict.js";

/** Every file of the site. The pages that lead to others come last, so that a reader meets no missing page meanwhile. */
export function* siteFiles(source: SiteSource): Generator<SiteFile> {
  const { record, fromSweeps } = source;
  const site = siteDataOf(source);
  const ranking = memoized(() => rankingOf(record));
  const historyOf = memoized((agent: string) =>
    fromSweeps(`agent ${agent}`, () => forecastHistoryOf(record, ranking(), agent)),
  );
  const standings = siteStandingsOf(site, historyOf);
  const matches = matchesOf(site, standings);
  const voids = fromSweeps("operator's voids", () => sweepVoidsOf(record, ranking()));
  const agentHistory = memoized((agent: string) => agentHistoryOf(site, ranking, agent));
  const pairHistory = (match: Match): ReturnType<typeof pairHistoryOf> =>
    fromSweeps(match.path, () => pairHistoryOf(ranking(), match));

  yield* assetFiles;
  yield* csvFiles(site, standings);
  yield* transcriptPages(site);
  yield* roundCards(site);
  yield* roundPages(site);
  yield* sweepPages(site);
  yield* chartFiles(site, { standings, matches, voids, agentHistory, pairHistory });
  yield* forecastCards(site, standings, matches, voids);
  for (const match of distinctMatches(matches)) yield* pairPage(site, match, pairHistory(match), voids);
  for (const standing of standings) {
    const { key } = standing.contestant;
    yield badgeFile(site.masthead, standing);
    yield* agentPage(site, standing, historyOf(key), matches, voids, agentHistory(key));
  }
  yield* listPages(site);
  yield* methodologyPage(site);
  yield* filesPages(site);
  yield* verifyPage(site);
  yield* dataPage(site);
  const models = modelsSentence(
    standings.flatMap(({ accuracy }) => accuracy ?? []),
    englishWords,
  );
  yield feedFile(site, `${crowdSentence(site.metrics, standings, englishWords)} ${models}`.trim());
  yield* homePage(site, standings, matches, voids);
}
