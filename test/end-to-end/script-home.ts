import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Round, Sweep } from "../../src/contract/records.js";
import { homeAt } from "../../src/engine/base/home.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

export const betOn = (outcome: string, flags = "") =>
  `bench bet --outcome ${outcome} --confidence 0.7 --rationale r ${flags}`;
export const forecast = `echo '{"forecasts":[{"id":7,"probabilities":{"Owls":0.75,"Foxes":0.25}}]}'`;

/**
 * A home and a replay file, side by side in a folder that every agent mounts. Each agent is a shell script.
 * All get MY_KEY, and an agent in `ownValues` also gets its value, under its own key in capitals.
 */
export function homeWith(scripts: Record<string, string>, seconds = 60, ownValues: Record<string, string> = {}) {
  const dir = scratchDir();
  const home = homeAt(join(dir, "home"));
  const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const market = {
    ...{ id: "7", category: "sports", question: "Owls vs. Foxes", outcomes: ["Owls", "Foxes"], prices: [0.62, 0.38] },
    asks: JSON.parse("[[[0.62, 100], [0.65, 1000]], [[0.4, 500]]]"),
    ...{ opens_at: inHours(-1), closes_at: inHours(48), resolves_at: inHours(50), winner: "Foxes" },
  };
  const contestants = Object.entries(scripts).map(([key, script]) => {
    writeFileSync(join(dir, key), `#!/bin/bash\ncd ${dir}\n${script}\n`, { mode: 0o755 });
    return `contestants.${key} = { cli = "command", command = ["${dir}/${key}"], mounts = ["${dir}"], env = ["MY_KEY", "${key.toUpperCase()}"] }`;
  });
  const settings = [
    'seasons = ["2020-01-01"]',
    'sandbox.network = "shared"',
    `venue = { kind = "replay", file = "${dir}/games.jsonl" }`,
    `rules = { bet_seconds = ${seconds}, sweep_seconds = ${seconds} }`,
  ];
  mkdirSync(home.dir);
  writeFileSync(join(dir, "games.jsonl"), JSON.stringify(market));
  writeFileSync(home.configFile, [...settings, ...contestants].join("\n"));
  const ownLines = Object.entries(ownValues).map(([key, value]) => `${key.toUpperCase()}='${value}'`);
  const secrets = ["MY_KEY=dummy-Xk82mQp4Lw", "PRIVATE=dummy-Vb37nRt9Hs", ...ownLines];
  writeFileSync(home.secretsFile, secrets.join("\n"), { mode: 0o600 });

  const run = (...args: string[]) => pitboss([...args, "--home", home.dir], { env: { OPERATORS: "private" } });
  const json = async (...args: string[]) => {
    const { stdout, stderr } = await run(...args, "--json");
    expect(stdout, String(stderr)).not.toBe("");
    return JSON.parse(String(stdout));
  };
  return {
    home,
    run,
    round: (): Promise<Round> => json("round", "7"),
    sweep: (): Promise<Sweep> => json("sweep"),
    transcript: async (runId?: number) => String((await run("transcript", String(runId))).stdout),
  };
}
