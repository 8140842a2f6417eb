// Real matches, with bookmakers' odds as forecasts.

import { readFileSync } from "node:fs";
import { outsideData } from "./outside-data.js";

export interface Match {
  id: string;
  outcomes: string[];
  prices: number[];
  closing_prices: number[];
  closes_at: string;
  winner: string;
}

/** Each bookmaker's distance from the crowd, gap by results and gap to the close, over all the matches. */
export const referenceValues: Record<string, number[]> = {
  pinnacle: [0.005099, -0.000167, -0.000012],
  bet365: [0.007762, -0.000233, 0.000061],
  bwin: [0.007394, 0.000557, 0.000116],
  "pinnacle-at-close": [0.026056, -0.000874, -0.000584],
};

export const bookmakers = Object.keys(referenceValues);

function linesOf(name: string) {
  const lines = readFileSync(outsideData(`football/${name}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line));
}

export function readFootball() {
  const odds = new Map(linesOf("forecasts").map((row) => [row.id, row]));
  const matches: Match[] = linesOf("games");
  return { matches, forecastOf: (bookmaker: string, { id }: Match): number[] => odds.get(id)[bookmaker] };
}
