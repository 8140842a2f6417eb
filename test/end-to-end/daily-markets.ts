import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeAt } from "../../src/engine/base/home.js";
import { scratchDir } from "../support/scratch.js";

const categories = ["sports", "crypto", "politics", "weather"];

/** A home whose replay venue has eight markets a day from Wednesday 2026-10-14, each resolved within its day. */
export function dailyMarketsHome(days: number) {
  const home = homeAt(join(scratchDir(), "home"));
  mkdirSync(home.dir);
  const markets = Array.from({ length: 8 * days }, (_, index) => {
    const date = new Date(Date.parse("2026-10-14") + Math.floor(index / 8) * 86_400_000).toISOString().slice(0, 10);
    const cents = 20 + ((index * 37) % 61);
    return {
      id: `m${index}`,
      category: categories[index % 4],
      question: `Will the Owls win game ${index}?`,
      outcomes: ["Yes", "No"],
      prices: [cents / 100, (100 - cents) / 100],
      opens_at: `${date}T00:00:00Z`,
      closes_at: `${date}T22:00:00Z`,
      resolves_at: `${date}T23:00:00Z`,
      winner: index % 3 === 0 ? "No" : "Yes",
    };
  });
  writeFileSync(join(home.dir, "markets.jsonl"), markets.map((market) => `${JSON.stringify(market)}\n`).join(""));
  const configure = (toml: string) =>
    writeFileSync(
      home.configFile,
      `venue = { kind = "replay", file = "markets.jsonl" }\nsandbox.network = "shared"\n${toml}`,
    );
  return { home, markets, configure };
}
