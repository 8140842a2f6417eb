import type { PublicRecord } from "../../record/public-record.js";
import { groupBy, sumOf } from "../../record/stats/aggregate.js";
import type { Examined } from "./examine-export.js";
import type { PlayCoverage } from "./ledger/stamp-coverage.js";
import { takenOnTrustIn } from "./trust.js";
import type { VenueReport } from "./venue/check-venue.js";
import type { CheckSummary, StampedShare } from "./verification.js";

const mostListed = 1000;

interface FurtherChecks {
  coverage: PlayCoverage[];
  venueReport: VenueReport | null;
  isFetched: boolean;
  hasOlder: boolean;
  /** The day from which stamps are required, "" for all, or null if they are not. */
  requiredSince: string | null;
}

export function summaryOf(
  examined: Examined & { record: PublicRecord },
  { coverage, venueReport, isFetched, hasOlder, requiredSince }: FurtherChecks,
): CheckSummary {
  const { ledger, evidence, forecasts } = examined;
  const shareOf = (what: PlayCoverage["what"]): StampedShare => {
    const plays = coverage.filter((play) => play.what === what);
    return { stamped: sumOf(plays, (play) => play.stamped), total: sumOf(plays, (play) => play.total) };
  };
  const shares = { forecasts: shareOf("forecasts"), bets: shareOf("bets") };
  const stamps = evidence && {
    checked: evidence.stamps.proofs.length,
    unchecked: evidence.stamps.unrooted.length,
    ...shares,
  };
  const words = ({ stamped, total }: StampedShare): string => `${stamped} of ${total}`;
  const byRoot = [...groupBy(evidence?.stamps.proofs ?? [], ({ root }) => root)];
  const required = coverage.filter(({ date, total }) => total > 0 && date >= (requiredSince ?? ""));
  const checked = [
    ...examined.checked,
    ...byRoot.map(([root, proofs]) => `the stamps (${proofs.length}) under the root ${root}`),
    stamps &&
      `that ${words(shares.forecasts)} scored forecasts and ${words(shares.bets)} settled bets were stamped before their results` +
        (venueReport ? "" : ", by the export's own times of those"),
    requiredSince !== null &&
      `that no play${requiredSince && ` from ${requiredSince} on`} (${required.length} with a result) lacks such a stamp`,
    venueReport && `each market (${venueReport.markets}) against the venue, as of the export's head`,
    hasOlder && "that nothing in the older export was changed or dropped, except as later entries account for",
  ].filter((line) => typeof line === "string");
  const since = venueReport?.since ?? [];
  const last = ledger?.chain.at(-1);
  return {
    checked,
    takenOnTrust: takenOnTrustIn({ ...examined, shares, venueReport, isFetched, hasOlder }),
    forecasts,
    head: last ? { seq: last.seq, sha256: last.sha256 } : null,
    stamps,
    since: since.length > mostListed ? [...since.slice(0, mostListed), `and ${since.length - mostListed} more`] : since,
  };
}
