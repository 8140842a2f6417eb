// The review queue. It is derived, so a void or a market's close empties it with no step of its own.

import { Refusal } from "../../../contract/failure.js";
import { isSettled } from "../../../contract/market.js";
import { latestResults } from "../../../contract/memoized.js";
import type { Entry, SweepRun, SweptMarket } from "../../../contract/records.js";
import type { Review } from "../../../contract/review.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { StoredReview } from "../../store/reviews.js";
import type { Store } from "../../store/store.js";

interface OpenPlay {
  runs: (Entry | SweepRun)[];
  markets: Pick<SweptMarket, "market" | "status">[];
}

/** The one whose market closes soonest comes first. */
export function reviewsOf({ store, clock }: Pick<HomeReader, "store" | "clock">): Review[] {
  const nowMs = clock.nowMs();
  return store.reviews
    .openAt(nowMs)
    .flatMap((stored) => {
      const { runs = [], markets = [] } = recentPlayOf(store, stored) ?? {};
      const run = runs.find(({ runId }) => runId === stored.runId);
      const [next] = markets
        .flatMap(({ market, status }) => (market.closesAtMs > nowMs && !isSettled(status.state) ? market : []))
        .sort((a, b) => a.closesAtMs - b.closesAtMs);
      if (!run || !next) return [];
      const [{ agent, name }, { closesAtMs, question }] = [run, next];
      return { ...stored, agent, name, closesAtMs, question, run, rivals: runs.filter((each) => each !== run) };
    })
    .sort((a, b) => a.closesAtMs - b.closesAtMs || a.runId - b.runId);
}

export function reviewOf(reader: Pick<HomeReader, "store" | "clock">, runId: number): Review {
  const review = reviewsOf(reader).find((each) => each.runId === runId);
  if (review) return review;
  reader.store.runs.require(runId);
  throw new Refusal(`Run ${runId} does not await review. \`pitboss review\` lists those that do.`);
}

/** The engine asks for its warnings at every step, so a play is read again only once the record has changed. */
const playsByRunId = latestResults<Map<number, OpenPlay | null>>();

function recentPlayOf(store: Store, review: StoredReview): OpenPlay | null {
  const byRunId = playsByRunId(store, store.revision(), () => new Map());
  if (!byRunId.has(review.runId)) byRunId.set(review.runId, playOf(store, review));
  return byRunId.get(review.runId) ?? null;
}

/** Null while the play runs, since a void would then cut it short, and while a void or an excuse covers the run. */
function playOf(store: Store, { runId, roundId, date }: StoredReview): OpenPlay | null {
  if (roundId !== null) {
    const round = store.rounds.get(roundId);
    return round.endedAtMs === null || round.void ? null : { runs: round.entries, markets: [round] };
  }
  const { seal, void: voided, runs, markets } = store.sweeps.get(date ?? "");
  const isExcused = runs.some((run) => run.runId === runId && run.excused);
  return !seal || voided || isExcused ? null : { runs, markets: markets.filter((market) => !market.void) };
}
