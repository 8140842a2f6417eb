import { groupBy } from "../../record/stats/aggregate.js";
import { shortened } from "./findings.js";
import { stampedSharesOf } from "./ledger/stamp-coverage.js";
import type { Known } from "./trust.js";
import { takenOnTrustIn } from "./trust.js";
import type { CheckSummary, StampedShare } from "./verification.js";

export function checkSummaryOf(known: Known): CheckSummary {
  const { ledger, evidence, forecasts, coverage, venueReport, hasOlder, requiredSince } = known;
  const shares = stampedSharesOf(coverage);
  const stamps = evidence && {
    checked: evidence.stamps.proofs.length,
    unchecked: evidence.stamps.unrooted.length,
    ...shares,
  };
  const words = ({ stamped, total }: StampedShare): string => `${stamped} of ${total}`;
  const byRoot = [...groupBy(evidence?.stamps.proofs ?? [], ({ root }) => root)];
  const required = coverage.filter(({ date, total }) => total > 0 && date >= (requiredSince ?? ""));
  const checked = [
    ...known.checked,
    ...byRoot.map(([root, proofs]) => `the stamps (${proofs.length}) under the root ${root}`),
    stamps &&
      `that ${words(shares.forecasts)} scored forecasts and ${words(shares.bets)} settled bets were stamped before their markets' closes and results` +
        (venueReport ? "" : ", by the export's own times of those"),
    requiredSince !== null &&
      `that no play${requiredSince && ` from ${requiredSince} on`} (${required.length} with a result) lacks such a stamp`,
    venueReport && `each market (${venueReport.markets}) against the venue, as of the export's head`,
    hasOlder && "that nothing in the older export was changed or dropped, except as later entries account for",
  ].filter((line) => typeof line === "string");
  const last = ledger?.chain.at(-1);
  return {
    checked,
    takenOnTrust: takenOnTrustIn(known),
    forecasts,
    head: last ? { seq: last.seq, sha256: last.sha256 } : null,
    stamps,
    transcripts: known.transcripts,
    since: shortened(venueReport?.since ?? []),
  };
}
