import { readFileSync } from "node:fs";
import { join } from "node:path";

export type Prices = [label: string, price: number][];

const closes = "2026-10-11T16:00:00Z";

function fill(name: string, values: Record<string, string>) {
  const template = readFileSync(join(import.meta.dirname, "../../../data/prompts", name), "utf8");
  return template.replace(/\{(\w+)\}/g, (_, placeholder) => values[placeholder] ?? "");
}

const listed = (prices: Prices) => prices.map(([label, price]) => `${label} ${price.toFixed(3)}`).join(", ");

export function roundPrompt(question: string, prices: Prices) {
  const outcomes = prices.map(([label]) => label).join(" / ");
  const memory = "\nOutcomes: X / Y | prices: X 0.500, Y 0.500 | closes: an older question";
  return fill("round.txt", { question, outcomes, prices: listed(prices), end_date: closes, memory });
}

export function sweepPrompt(markets: [question: string, prices: Prices][]) {
  const lines = markets.map(
    ([question, prices], index) => `${index + 1} | ${question} | ${listed(prices)} | ${closes}`,
  );
  return fill("sweep.txt", { markets: lines.join("\n") });
}
