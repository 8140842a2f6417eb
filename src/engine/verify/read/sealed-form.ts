import type { AnySealedContent } from "../../../record/documents/sealed-file.js";
import { sumOf } from "../../../record/stats/aggregate.js";
import { compareText } from "../../../text/order.js";
import { shown } from "../../../text/shown.js";

type SealedMarket = AnySealedContent["markets"][number];
type SealedForecast = AnySealedContent["forecasts"][number];

/** Rounding each probability to six decimals moves their sum by less than this for each outcome. */
const roundingPerOutcome = 1e-6;

/** Finds the faults of a sealed file that its schema cannot: order, repeats, and probabilities that do not add up. */
export function* sealedFormFaults({ markets, forecasts }: AnySealedContent): Generator<string> {
  for (const [index, market] of markets.entries()) {
    const fault = marketFault(market, markets[index - 1]);
    if (fault) yield `market ${shown(market.id)} ${fault}`;
  }
  const marketsById = new Map(markets.map((market) => [market.id, market]));
  for (const [index, forecast] of forecasts.entries()) {
    const fault =
      orderFault(forecast, forecasts[index - 1]) ?? forecastFault(forecast, marketsById.get(forecast.market_id));
    if (fault) yield `the forecast of ${shown(forecast.agent)} for market ${shown(forecast.market_id)} ${fault}`;
  }
}

function marketFault({ id, outcomes, prices_at_sweep }: SealedMarket, before: SealedMarket | undefined): string | null {
  if (before && compareText(before.id, id) >= 0) return "is repeated or out of order";
  if (new Set(outcomes).size < outcomes.length) return "repeats an outcome";
  if (prices_at_sweep.length !== outcomes.length) return "does not have one price for each outcome";
  return prices_at_sweep.some((price) => price > 0) ? null : "has no price above zero";
}

function orderFault(forecast: SealedForecast, before: SealedForecast | undefined): string | null {
  if (!before) return null;
  const order = compareText(before.agent, forecast.agent) || compareText(before.market_id, forecast.market_id);
  return order < 0 ? null : "is repeated or out of order";
}

function forecastFault({ probabilities }: SealedForecast, market: SealedMarket | undefined): string | null {
  if (!market) return "names a market that is not in the file";
  const { outcomes } = market;
  const values = Object.values(probabilities);
  if (values.length !== outcomes.length || !outcomes.every((label) => Object.hasOwn(probabilities, label))) {
    return "does not give exactly the market's outcomes";
  }
  // zod does not validate the value of a label named `__proto__`.
  if (!values.every((value) => typeof value === "number" && value >= 0)) return "has a value that is not a probability";
  const total = sumOf(values, (value) => value);
  return Math.abs(total - 1) <= roundingPerOutcome * outcomes.length ? null : `adds up to ${total}, not 1`;
}
