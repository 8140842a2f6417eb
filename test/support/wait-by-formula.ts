// The wait for a verdict, by stepping the methodology's formula. It shares no code with the product.

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const average = (values: number[]) => sum(values) / values.length;

/** `sweeps` holds each sweep's differences, one for each event. */
export function waitByFormula(sweeps: number[][], pairs = 1): number | null {
  const all = sweeps.flat();
  const [events, days, m] = [all.length, sweeps.length, average(all)];
  if (events < 30 || m === 0) return null;
  const betweenEvents = sum(all.map((d) => (d - m) ** 2)) / (events - 1);
  const squares = sum(sweeps.map((day) => sum(day.map((d) => d - m)) ** 2));
  const betweenSweeps = days < 2 ? 0 : ((days / (days - 1)) * squares) / events;
  const rho2 = (-2 * Math.log(0.05) + Math.log(1 - 2 * Math.log(0.05))) / 500;
  for (let further = Math.max(0, 14 - days); further <= 1000; further += 1) {
    const n = (events / days) * (days + further);
    const width = ((2 * (n * rho2 + 1)) / (n * n * rho2)) * Math.log((pairs * Math.sqrt(n * rho2 + 1)) / 0.05);
    if (Math.max(betweenEvents, betweenSweeps) * width < m * m) return further;
  }
  return null;
}
