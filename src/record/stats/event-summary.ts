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
  eventOf: Int32Array;
  sweepOf: Int32Array;
}

export function marketGroupsOf(markets: readonly { event: string; date: string }[]): MarketGroups {
  return { eventOf: numbered(markets.map(({ event }) => event)), sweepOf: numbered(markets.map(({ date }) => date)) };
}

/**
 * Summarises one difference for each market, where NaN means that it has none.
 * It uses typed arrays, because twelve contestants make 66 pairs over every market.
 */
export function summariseByEvent(differences: Float64Array, { eventOf, sweepOf }: MarketGroups): EventSummary {
  const means = new Float64Array(differences.length);
  const counts = new Int32Array(differences.length);
  /** The first market of each event that has a difference, in order. */
  const firstMarkets = new Int32Array(differences.length);
  let [markets, events, total] = [0, 0, 0];
  for (let market = 0; market < differences.length; market += 1) {
    const difference = differences[market] as number;
    if (Number.isNaN(difference)) continue;
    const event = eventOf[market] as number;
    const count = (counts[event] as number) + 1;
    const step = (difference - (means[event] as number)) / count;
    if (count === 1) firstMarkets[events++] = market;
    counts[event] = count;
    means[event] = (means[event] as number) + step;
    total += step;
    markets += 1;
  }
  const mean = events === 0 ? 0 : total / events;

  let [sweeps, eventSquares, sweepSquares] = [0, 0, 0];
  for (let index = 0; index < events; sweeps += 1) {
    const sweep = sweepOf[firstMarkets[index] as number];
    let sweepDeviation = 0;
    for (; index < events && sweepOf[firstMarkets[index] as number] === sweep; index += 1) {
      const deviation = (means[eventOf[firstMarkets[index] as number] as number] as number) - mean;
      eventSquares += deviation * deviation;
      sweepDeviation += deviation;
    }
    sweepSquares += sweepDeviation * sweepDeviation;
  }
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
  return new Int32Array(
    keys.map((key) => {
      const number = numbers.get(key) ?? numbers.size;
      if (number === numbers.size) numbers.set(key, number);
      return number;
    }),
  );
}
