/** Equal scores differ by less than this, through rounding alone. */
export const tieTolerance = 1e-12;
const rescaleBits = 64;

/** The exact two-sided p-value that positive and negative differences are equally likely. Ties are dropped. */
export function signTestP(differences: readonly number[]): number {
  const below = differences.filter((difference) => difference < -tieTolerance).length;
  const above = differences.filter((difference) => difference > tieTolerance).length;
  return Math.min(1, 2 * binomialTail(below + above, Math.min(below, above)));
}

/** The chance of at most `mostHeads` heads from a fair coin. The coefficients would overflow, so they are halved as they grow. */
function binomialTail(tosses: number, mostHeads: number): number {
  let halvingsLeft = tosses;
  let coefficient = 1;
  let tail = 0;
  for (let heads = 0; heads <= mostHeads; heads += 1) {
    tail += coefficient;
    coefficient = (coefficient * (tosses - heads)) / (heads + 1);
    if (coefficient > 2 ** rescaleBits) {
      coefficient /= 2 ** rescaleBits;
      tail /= 2 ** rescaleBits;
      halvingsLeft -= rescaleBits;
    }
  }
  return tail * 2 ** -halvingsLeft;
}
