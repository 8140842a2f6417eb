import { assetFiles } from "./assets.js";
import { csvFiles } from "./csv.js";
import { feedFile } from "./feed.js";
import { scoredQuestionsOf } from "./figures/scored-questions.js";
import { sealProofsOf } from "./figures/seal-stamps.js";
import { distinctMatches, matchesOf, standingsOf } from "./figures/standings.js";
import { agentPage } from "./pages/agent.js";
import { dataPage } from "./pages/data.js";
import { homePage } from "./pages/home.js";
import { listPages } from "./pages/lists.js";
import { methodologyPage } from "./pages/methodology.js";
import { pairPage } from "./pages/pair.js";
import { roundPages } from "./pages/round.js";
import { sweepPages } from "./pages/sweep.js";
import { verifyPage } from "./pages/verify.js";
import { readPublication } from "./publication.js";
import type { ExportFiles, SiteFile } from "./site-file.js";
import { crowdSentence } from "./verdict.js";

/** Every file of the site. The pages that lead to others come last, so that a reader meets no missing page meanwhile. */
export function* siteFiles(files: ExportFiles): Generator<SiteFile> {
  const publication = readPublication(files);
  const questions = scoredQuestionsOf(publication.days);
  const standings = standingsOf(publication, questions);
  const matches = matchesOf(publication, standings);
  yield* assetFiles;
  yield* csvFiles(publication, standings);
  yield* roundPages(publication);
  yield* sweepPages(publication, sealProofsOf(files, publication.ledger));
  for (const match of distinctMatches(matches)) yield pairPage(publication, questions, match);
  for (const standing of standings) yield agentPage(publication, questions, standing, matches);
  yield* listPages(publication);
  yield methodologyPage(publication);
  yield verifyPage(publication);
  yield dataPage(publication);
  yield feedFile(publication, crowdSentence(publication.metrics, standings));
  yield homePage(publication, standings, matches);
}
