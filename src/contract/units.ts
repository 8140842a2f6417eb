export const secondMs = 1000;
export const minuteMs = 60 * secondMs;
export const hourMs = 60 * minuteMs;
export const dayMs = 24 * hourMs;

/** Money, shares and order prices are integers in millionths. */
export const microsPerUnit = 1_000_000;

export function toMicros(units: number): number {
  return Math.round(units * microsPerUnit);
}

export function fromMicros(micros: number): number {
  return micros / microsPerUnit;
}

export function toSeconds(ms: number): number {
  return Math.round(ms) / secondMs;
}

export function toMs(seconds: number): number {
  return Math.round(seconds * secondMs);
}

export function roundTo(value: number, decimals: number): number {
  // Adding zero turns -0 into 0.
  return Number(value.toFixed(decimals)) + 0;
}

/** The UTC date as `YYYY-MM-DD`. */
export function dateOf(atMs: number): string {
  return new Date(atMs).toISOString().slice(0, 10);
}

export function startOfDayMs(atMs: number): number {
  return Math.floor(atMs / dayMs) * dayMs;
}

/** The start of that time's UTC month, or of a later one. */
export function startOfMonthMs(atMs: number, monthsLater: number = 0): number {
  const date = new Date(atMs);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + monthsLater);
}

/** ISO 8601 in whole seconds, as the exchanges write it. */
export function isoOf(atMs: number): string {
  return `${new Date(atMs).toISOString().slice(0, 19)}Z`;
}

/** Scales weights to a sum of 1, rounded to the six decimals that are scored. This turns prices into a forecast. */
export function toProbabilities(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => roundTo(weight / total, 6));
}
