import type { Pair, Standings } from "../../contract/standings.js";
import { pairColumn } from "../../record/figures/forecasts.js";
import { cleanLine } from "../../text/clean.js";
import { waitHead, waitSentence, waitWords } from "../../text/early-signs.js";
import { formatCount } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  briefPairVerdictWords,
  pairNames,
  pairsCaption,
  pairsInTableOrder,
  pairVerdictWords,
} from "../../text/pairs.js";
import { formatDifference, formatInterval, rehearsalWarning } from "../../text/standings.js";
import { describeEarlySigns } from "./early-signs.js";
import { captioned, facts, paragraphs } from "./layout.js";
import { figureColumn, table } from "./table.js";

export function describePairs(standings: Standings): string {
  const pairs = pairsInTableOrder(standings);
  if (pairs.length === 0) return "";
  const rows = table(pairs, [
    { head: heads.pair, cell: (pair) => pairNames(pair, standings).join(" vs ") },
    figureColumn(pairColumn.meanDiff),
    { head: heads.verdict, cell: (pair) => briefPairVerdictWords(pair, standings) },
    { head: waitHead, cell: (pair) => waitWords(pair, [pair.a, pair.b], standings) },
  ]);
  return captioned(pairsCaption, rows);
}

export function describePair(pair: Pair, standings: Standings): string {
  const [a, b] = pairNames(pair, standings);
  const verdict = pairVerdictWords(pair, standings);
  const compared = `${formatCount(pair.n, "market")} that both forecast, in ${formatCount(pair.events, "event")} and ${formatCount(pair.sweeps, "sweep")}`;
  const interval = pair.interval
    ? `${formatInterval(pair.interval, formatDifference)} (95%, for all pairs together, however often it is read)`
    : "none yet: it needs 14 sweeps, `confirm_min_events` events, and a difference that varies";
  return paragraphs(
    standings.rehearsal && rehearsalWarning,
    cleanLine(pair.winner ? `${verdict}.` : `${a} vs ${b}: ${verdict}.`),
    pair.n > 0 &&
      facts([
        ["Compared on", compared],
        [
          pairColumn.meanDiff.head,
          `${formatDifference(pair.meanDiff)} (${a}'s Brier score minus ${b}'s; lower is better)`,
        ],
        [pairColumn.interval.head, interval],
        [
          "Strict reading",
          pair.strict.interval &&
            `${formatInterval(pair.strict.interval, formatDifference)} (with the operator's voids undone)`,
        ],
        ["Wait", waitSentence(pair, [pair.a, pair.b], standings)],
      ]),
    describeEarlySigns(standings, [pair.a, pair.b]),
  );
}
