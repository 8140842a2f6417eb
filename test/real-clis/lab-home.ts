// A home in which the built `pitboss` plays the four real CLIs on a replay venue, each on a private network in the lab.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "smol-toml";
import { expect } from "vitest";
import { dayMs, isoOf } from "../../src/contract/units.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { type MockVendor, running, type Script } from "./mock/mock-vendor.js";
import { cacheDir, clis, enter, type RealCli, realClis } from "./real-clis.js";

/** The lab's web pages have an authority of their own, which the fetch tools must trust. */
const trusting = (cli: RealCli, root: string) => ({
  env: [realClis[cli].keyVariable, "NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE"],
  mounts: [root],
});

export const markets = ["sports", "crypto", "politics"].map((category, index) => ({
  id: String(index + 1),
  category,
  question: `Will the Owls win game ${index + 1}?`,
  outcomes: ["Yes", "No"],
  prices: [0.5, 0.5],
  opens_at: isoOf(Date.now() - dayMs),
  closes_at: isoOf(Date.now() + dayMs),
  resolves_at: isoOf(Date.now() + 2 * dayMs),
  winner: "Yes",
}));

/** With `realNames` the CLIs are as shipped, behind the gateway. Without, each has its key and its mock's address. */
export async function openHome(
  realNames?: { mocks: Partial<Record<RealCli, MockVendor>>; root: string },
  { roster = clis as readonly RealCli[], rules = {}, watch = [] as string[] } = {},
) {
  const home = scratchDir();
  const entrants = await Promise.all(roster.map(enter));
  const contestants = Object.fromEntries(
    entrants.map(({ contestant: { cli, executable, env }, mock }) => [
      cli,
      realNames
        ? { cli, executable, ...trusting(cli as RealCli, realNames.root) }
        : { cli, executable, env, allow: [new URL(mock.url).host] },
    ]),
  );
  const file = join(scratchDir(), "markets.jsonl");
  writeFileSync(file, markets.map((market) => JSON.stringify(market)).join("\n"));
  const config = {
    seasons: ["2026-01-01"],
    venue: { kind: "replay", file },
    sandbox: realNames ? { watch } : { watch, hide_keys: false },
    rules,
    contestants,
  };
  writeFileSync(join(home, "pitboss.toml"), stringify(config));
  const secrets = entrants.flatMap(({ variables }) => Object.entries(variables).map((pair) => pair.join("=")));
  writeFileSync(join(home, "secrets.env"), secrets.join("\n"), { mode: 0o600 });

  const printed: string[] = [];
  async function command(...args: string[]) {
    const result = await pitboss([...args, "--home", home, "--json"], {
      env: {
        XDG_CACHE_HOME: cacheDir,
        ...(realNames && { NODE_EXTRA_CA_CERTS: realNames.root, SSL_CERT_FILE: realNames.root }),
      },
    });
    printed.push(String(result.stdout), String(result.stderr));
    expect(result.stdout, String(result.stderr)).not.toBe("");
    return JSON.parse(String(result.stdout));
  }
  const mocks = Object.fromEntries(entrants.map(({ contestant, mock }) => [contestant.cli, mock]));
  Object.assign(realNames?.mocks ?? {}, mocks);
  return { home, printed, command, mocks: mocks as Record<RealCli, (typeof entrants)[number]["mock"]> };
}

/** Passes the self-check, and follows the given script in a round or sweep. */
export const inPlay =
  (script: Script): Script =>
  (turn) =>
    turn.body.includes("AgentpitBench") ? script(turn) : running("bench market")(turn);
