export interface Figure {
  figure: string;
  measured: string;
  reference: string;
  target: string;
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

export function medianAndWorst(timesMs: number[]): string {
  return `${median(timesMs).toFixed(0)} ms (worst ${Math.max(...timesMs).toFixed(0)})`;
}

export async function timeMs(work: () => unknown): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

/** The median of each measure. They take turns, so that a busy moment slows them all. */
export async function mediansInTurns(tries: number, measures: (() => Promise<number>)[]): Promise<number[]> {
  const samples: number[][] = measures.map(() => []);
  for (let turn = 0; turn < tries; turn += 1) {
    for (const [index, measure] of measures.entries()) samples[index]?.push(await measure());
  }
  return samples.map(median);
}

export function ratioFigure(
  figure: string,
  [ownMs = 0, referenceMs = 0]: number[],
  reference: string,
  target: string,
): Figure {
  const shown = (ms: number): string =>
    ms >= 1000 ? `${(ms / 1000).toFixed(1)} s` : `${Number(ms.toPrecision(3))} ms`;
  return {
    figure,
    measured: `${shown(ownMs)}, ${(ownMs / referenceMs).toPrecision(2)} times`,
    reference: `${shown(referenceMs)} ${reference}`,
    target,
  };
}
