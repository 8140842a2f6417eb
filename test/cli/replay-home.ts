import { chmodSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { homeAt } from "../../src/engine/base/home.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

export const hostileQuestion = "Owls\u001b]52;c;aGk=\u0007 vs.\u009b2J\r\u202e Foxes?";
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is the point
export const terminalControls = /[\u0000-\u0009\u000b-\u001f\u007f-\u009f\u202e]/;

/** A home on the real clock with three open markets, and an agent that bets once `release` has been called. */
export function replayHome({ held = false, toml = "" } = {}) {
  const home = homeAt(join(scratchDir(), "home"));
  const agentDir = scratchDir();
  chmodSync(agentDir, 0o755);
  const release = () => writeFileSync(join(agentDir, "go"), "");
  if (!held) release();
  const script = `until [ -e ${agentDir}/go ]; do sleep 0.05; done
    printf 'thinking\\033[2J hard\\n'
    bench bet --outcome Owls --confidence 0.7 --rationale 'They are rested.'
    echo '{"forecasts":[{"id":"1","probabilities":{"Owls":0.7,"Foxes":0.3}}]}'`;

  mkdirSync(home.dir, { mode: 0o700 });
  const markets = [
    market("1", "Sports", hostileQuestion, 0.6),
    market("2", "Culture", "Owls or Foxes for best film?", 0.5),
    market("3", "Science", "Do owls see better?", 0.95),
  ];
  writeFileSync(join(home.dir, "markets.jsonl"), markets.map((line) => JSON.stringify(line)).join("\n"));
  writeFileSync(
    home.configFile,
    `seasons = [2020-01-01]
    venue = { kind = "replay", file = "markets.jsonl" }
    sandbox.network = "shared"
contestants.mine = { cli = "command", command = ["/bin/sh", "-c", ${JSON.stringify(script)}], mounts = ["${agentDir}"] }
    ${toml}`,
  );

  const commands = commandsOn(home.dir);
  onTestFinished(async () => {
    release();
    await commands.run("stop");
  });
  return { home, release, ...commands };
}

export function commandsOn(homeDir: string) {
  const run = (...args) => pitboss([...args, "--home", homeDir]);
  const json = async (...args) => {
    const { stdout, stderr } = await run(...args, "--json");
    expect(stdout, stderr).not.toBe("");
    return JSON.parse(stdout);
  };
  return { run, json };
}

function market(id, category, question, price) {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const times = { opens_at: inHours(-1), closes_at: inHours(48), resolves_at: inHours(50) };
  const prices = [price, Math.round((1 - price) * 100) / 100];
  return {
    id,
    category,
    question,
    outcomes: ["Owls", "Foxes"],
    prices,
    volume: 100 - Number(id),
    ...times,
    winner: "Owls",
  };
}
