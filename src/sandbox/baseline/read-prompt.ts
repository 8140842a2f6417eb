export interface Offer {
  label: string;
  price: number;
}

export interface Listing {
  question: string;
  offers: Offer[];
}

export interface SweepListing extends Listing {
  id: string;
}

const fieldSeparator = " | ";
const priceAfterLabel = / ([01]\.\d{3})(?:, |$)/g;

/**
 * Parses a round's prompt. A label may contain a separator, but the prompt lists the labels twice, so the right split
 * is the one on which both lists agree.
 */
export function readRound(prompt: string): Listing {
  const lines = prompt.split("\n");
  const after = (heading: string): string =>
    lines.find((line) => line.startsWith(heading))?.slice(heading.length) ?? "";
  const line = after("Outcomes: ");
  for (const [labels, prices] of splitsOf(line.slice(0, line.lastIndexOf(" | closes: ")), " | prices: ")) {
    const offers = offersOf(prices, (found) => `${labels} / `.startsWith(`${found.join(" / ")} / `));
    if (offers.map(({ label }) => label).join(" / ") === labels) return { question: after("Market: "), offers };
  }
  throw new Error("The prompt lists no outcomes with prices.");
}

export function readSweep(prompt: string): SweepListing[] {
  const lines = prompt.split("\n");
  const first = lines.findIndex((line) => line.startsWith("Markets (")) + 1;
  return lines.slice(first, lines.indexOf("", first)).flatMap(readSweepLine);
}

/** Parses one market's line. A question or a label may contain the separator, so the likeliest split is chosen. */
function readSweepLine(line: string): SweepListing[] {
  const [id = "", ...fields] = line.split(fieldSeparator);
  return splitsOf(fields.slice(0, -1).join(fieldSeparator), fieldSeparator)
    .map(([question, prices]) => ({ id, question, offers: offersOf(prices, () => true) }))
    .filter(({ offers }) => offers.length > 1)
    .reverse()
    .sort((a, b) => priceGapOf(a) - priceGapOf(b) || labelGapOf(a) - labelGapOf(b))
    .slice(0, 1);
}

/** How far the prices are from adding up to 1. A wrong split tends to be further off. */
function priceGapOf({ offers }: Listing): number {
  return Math.abs(1 - offers.reduce((sum, { price }) => sum + price, 0));
}

/** How much the first two labels differ in their number of separators. A market's labels usually have the same. */
function labelGapOf({ offers }: Listing): number {
  const [first = 0, second = 0] = offers.map(({ label }) => label.split(fieldSeparator).length);
  return Math.abs(first - second);
}

/** Reads `Yes 0.615, No 0.385`. A price ends a label only where the labels so far are `plausible`. */
function offersOf(text: string, plausible: (labels: string[]) => boolean): Offer[] {
  const offers: Offer[] = [];
  let start = 0;
  for (const match of text.matchAll(priceAfterLabel)) {
    const label = text.slice(start, match.index);
    if (!plausible([...offers.map((offer) => offer.label), label])) continue;
    offers.push({ label, price: Number(match[1]) });
    start = match.index + match[0].length;
  }
  return offers;
}

/** Every way to cut a text in two at a separator. */
function splitsOf(text: string, separator: string): [string, string][] {
  const parts = text.split(separator);
  return parts
    .slice(1)
    .map((_, cut) => [parts.slice(0, cut + 1).join(separator), parts.slice(cut + 1).join(separator)]);
}
