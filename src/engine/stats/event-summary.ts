/** Differences between two forecasters' scores. Markets of one event move together, so an event is one observation. */
export interface EventSummary {
  markets: number;
  events: number;
  /** An event belongs to the first sweep in which it has a difference. */
  sweeps: number;
  /** The mean of the events' mean differences. Like the variances, it is 0 with too few to give one. */
  mean: number;
  eventVariance: number;
  /** The variance for one event that the spread of whole sweeps implies. */
  sweepVariance: number;
}

/** Each market's event and sweep, as numbers from 0. Markets come in order of date. */
export interface MarketGroups {
  eventOf: ArrayLike<number>;
  sweepOf: ArrayLike<number>;
}

export function marketGroupsOf(markets: readonly { event: string; date: string }[]): MarketGroups {
  return { eventOf: numbered(markets.map(({ event }) => event)), sweepOf: numbered(markets.map(({ date }) => date)) };
}

/**
 * Summarises one difference for each market, where NaN means that it has none.
 * It uses typed arrays, because twelve contestants make 66 pairs over every market.
 */
export function summariseByEvent(differences: ArrayLike<number>, { eventOf, sweepOf }: MarketGroups): EventSummary {
  const totals = new Float64Array(differences.length);
  const counts = new Int32Array(differences.length);
  const firstMarkets: number[] = [];
  let markets = 0;
  for (let market = 0; market < differences.length; market += 1) {
    const difference = differences[market] as number;
    if (Number.isNaN(difference)) continue;
    const event = eventOf[market] as number;
    if (counts[event] === 0) firstMarkets.push(market);
    totals[event] = (totals[event] as number) + difference;
    counts[event] = (counts[event] as number) + 1;
    markets += 1;
  }
  const meanOfEventAt = (market: number): number => {
    const event = eventOf[market] as number;
    return (totals[event] as number) / (counts[event] as number);
  };

  const events = firstMarkets.length;
  let total = 0;
  for (const market of firstMarkets) total += meanOfEventAt(market);
  const mean = events === 0 ? 0 : total / events;

  let eventSquares = 0;
  const sweepTotals: number[] = [];
  let sweep = -1;
  for (const market of firstMarkets) {
    const deviation = meanOfEventAt(market) - mean;
    eventSquares += deviation ** 2;
    sweepTotals.push(deviation + (sweepOf[market] === sweep ? (sweepTotals.pop() as number) : 0));
    sweep = sweepOf[market] as number;
  }
  const sweeps = sweepTotals.length;
  const sweepSquares = sweepTotals.reduce((sum, deviation) => sum + deviation ** 2, 0);
  return {
    markets,
    events,
    sweeps,
    mean,
    eventVariance: events < 2 ? 0 : eventSquares / (events - 1),
    sweepVariance: sweeps < 2 ? 0 : ((sweeps / (sweeps - 1)) * sweepSquares) / events,
  };
}

function numbered(keys: string[]): Int32Array {
  const numbers = new Map<string, number>();
  for (const key of keys) if (!numbers.has(key)) numbers.set(key, numbers.size);
  return Int32Array.from(keys, (key) => numbers.get(key) as number);
}
