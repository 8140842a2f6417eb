import { resolvedBeforeSeal } from "../../contract/counting.js";
import type { Sweep, SweptMarket } from "../../contract/records.js";
import { compareText } from "../../text/order.js";
import { list, nullable, since } from "../encoding/encoder.js";
import { count, date, hash, price, time } from "../encoding/values.js";
import type { PublicMarket } from "./market.js";
import { marketFacts } from "./market.js";
import type { PublicSweepRun } from "./run.js";
import { sweepRunFacts } from "./run.js";
import type { FactsOf } from "./table.js";
import { copierOf, fact } from "./table.js";

/** The public facts of a seal, as sealed.json lists it. */
export const sealFacts = {
  date: fact("date", date),
  sha256: fact("sha256", hash),
  forecasts: fact("forecasts", count),
  sealedAtMs: fact("sealed_at", time),
  previousSha256: fact("previous_sha256", nullable(hash)),
  publishedAtMs: fact("published_at", nullable(time)),
};

/** What a sealed file says of a market, beside its listing. */
export const sweptMarketFacts = {
  pricesAtEndMicros: fact("prices_at_end", since(3, nullable(list(price)), null)),
};

/** What a results file says of a market's close. */
export const closedMarketFacts = {
  closingPricesMicros: fact("closing_prices", since(3, nullable(list(price)), null)),
};

export interface PublicSweptMarket extends Omit<SweptMarket, "market"> {
  market: PublicMarket;
}

/** What is public of a sweep at the moment that it is sealed. */
export interface SweepPlay extends Pick<Sweep, "date" | "season" | "startedAtMs" | "void"> {
  /** By market id as text, which is also the bootstrap's order within a day. */
  markets: PublicSweptMarket[];
  /** By agent key. */
  runs: PublicSweepRun[];
}

/** A sweep is public once it is sealed. */
export interface PublicSweep extends SweepPlay {
  seal: FactsOf<typeof sealFacts>;
}

const copyMarket = copierOf(marketFacts);
const copyRun = copierOf(sweepRunFacts);
const copySeal = copierOf(sealFacts);

export function publicSweepsOf(sweeps: Sweep[]): PublicSweep[] {
  return sweeps.flatMap((sweep) => (sweep.seal ? { ...sweepPlayOf(sweep), seal: copySeal(sweep.seal) } : []));
}

export function sweepPlayOf({ date, season, startedAtMs, ...sweep }: Sweep): SweepPlay {
  const byId = [...sweep.markets.entries()].sort(([, left], [, right]) => compareText(left.market.id, right.market.id));
  const markets = byId.map(([, swept]) => {
    const isEarly = sweep.seal !== null && resolvedBeforeSeal(swept, sweep.seal);
    const { market, pricesAtEndMicros, closingPricesMicros, status } = swept;
    return {
      market: copyMarket(market),
      pricesAtEndMicros,
      closingPricesMicros,
      status,
      resolvedBeforeSeal: isEarly,
      void: swept.void,
    };
  });
  const runs = sweep.runs
    .toSorted((left, right) => compareText(left.agent, right.agent))
    .map((run) => {
      const cause = run.status === "infra" ? (run.failure?.cause ?? null) : null;
      const answers = byId.flatMap(([position]) => run.answers[position] ?? []);
      return Object.assign(copyRun({ ...run, cause }), { answers });
    });
  return { date, season, startedAtMs, void: sweep.void, markets, runs };
}
