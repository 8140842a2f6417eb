import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import type { Round, Sweep } from "../../src/contract/records.js";
import { betOn, forecast, homeWith } from "./script-home.js";

const rivalsKey = "dummy-Qm3vX8rT1kLz9WbN4cHy7JdP2fG";
const ownKey = "Zr7TnB5xKc8VhD3mYp6GsA1e4fJ9qLw2";
const ownPin = "73914682";

/** Sends one request to `bench` as it stands, and prints the reply. */
const ask = `ask() { node -e 'require("net").connect(process.env.BENCH_SOCKET).end(process.argv[1]).pipe(process.stdout)' "$1"; }`;
const betWithConfidence = (text: string) =>
  `${ask}; ask '{"cmd":"bet","outcome":"Owls","rationale":"r","confidence":"'${text}'"}'`;

const guessing = (guess: string) => `${betWithConfidence(guess)}; echo ${guess} >&2
  ${betOn("Owls", `--rationale "${".".repeat(1990)}${guess}" --quote ${guess}`)} | grep -o '"quote.*'`;

/** All that an export writes, as one text. */
async function exported({ home, run }: ReturnType<typeof homeWith>) {
  const dir = join(home.dir, "..", "site");
  expect((await run("export", "--out", dir)).exitCode).toBe(0);
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join("\n");
}

describe("in a round", () => {
  const [rightGuess, wrongGuess] = [rivalsKey.slice(6, 22), `${rivalsKey.slice(6, 21)}x`];
  const house = homeWith(
    {
      rival: betOn("Owls"),
      right: guessing(rightGuess),
      wrong: guessing(wrongGuess),
      lengthy_key: betOn("Owls", `--quote "${"o".repeat(113)} $LENGTHY_KEY"`),
      protocol_key: betOn("Owls"),
      cutting: `${betWithConfidence(`${".".repeat(48)}$CUTTING`)}
        ${betOn("Owls", `--rationale "${".".repeat(1988)}$CUTTING" --quote "see $CUTTING"`)}`,
      spaced_key: betOn("Owls", `--quote "$SPACED_KEY"`),
      linking_key: betOn("Owls", `--quote "$LINKING_KEY@someone"`),
    },
    60,
    {
      rival: rivalsKey,
      lengthy_key: "o1o2o3",
      protocol_key: "confidence",
      cutting: ownKey,
      spaced_key: "Zr7T  nB5x",
      linking_key: "Zr7TnB5x",
    },
  );
  let round: Round;
  const entryOf = (key: string) => round.entries.find(({ agent }) => agent === key);
  const wordsOf = async (key: string) => {
    const { stdout } = await house.run("transcript", String(entryOf(key)?.runId), "--json");
    return String(stdout);
  };
  beforeAll(async () => {
    round = await house.round();
  });

  test.each([
    ["right", rightGuess],
    ["wrong", wrongGuess],
  ])("a %s guess at a rival's key is echoed, kept and cut like any text", async (key, guess) => {
    expect(entryOf(key)?.bet).toMatchObject({ rationale: ".".repeat(1990) + guess.slice(0, 10), quote: guess });
    const words = await wordsOf(key);
    expect(words).not.toContain("[redacted]");
    // The error, stderr and the receipt each have it once.
    expect(words.split(guess)).toHaveLength(4);
  });

  test("a secret that is a word of the protocol costs nobody a bet", () => {
    expect(round.entries.filter(({ bet }) => bet === null)).toEqual([]);
  });

  test("a quote is judged as it was written, and what is kept of it obeys the rules too", () => {
    expect(entryOf("lengthy_key")?.bet?.quote).toBe(`${"o".repeat(113)} [redac`);
    expect(entryOf("linking_key")?.bet?.quote).toBeNull();
  });

  test("an agent's own key is kept nowhere, even where its text is cut or respaced", async () => {
    expect(entryOf("cutting")?.bet).toMatchObject({
      rationale: `${".".repeat(1988)}[redacted]`,
      quote: "see [redacted]",
    });
    expect(entryOf("spaced_key")?.bet?.quote).toBe("[redacted]");
    const words = await wordsOf("cutting");
    expect(words).toContain("confidence must be a number");
    expect(words + JSON.stringify(round) + (await exported(house))).not.toContain(ownKey.slice(0, 4));
  });
});

test("no value of secrets.env is published, nor a key in a mounted file, and other addresses are", async () => {
  const mounted = `sk-ant-api03-${ownKey}`;
  const values = {
    login: "correcthorse",
    hook_path: "/services/T0/B0/token",
    url: "http://127.0.0.1:38509/backend-api",
  };
  const telling = (text: string) => `echo "<${text}>"; ${betOn("Owls", `--rationale "${text}"`)}`;
  const scripts = {
    login: telling("$LOGIN"),
    hook_path: telling("$HOOK_PATH"),
    url: telling("$URL http://127.0.0.1:39100/markets"),
    finder: telling("$(cat .env)"),
  };
  const house = homeWith(scripts, 60, values);
  writeFileSync(join(house.home.dir, "../.env"), `MINE=${mounted}`);
  const { entries } = await house.round();
  const kept = ["[redacted]", "[redacted]", "[redacted] http://127.0.0.1:39100/markets", "MINE=[redacted]"];
  expect(entries.map(({ bet }) => bet?.rationale)).toEqual(kept);
  const site = await exported(house);
  for (const text of kept) expect(site).toContain(`<${text}>`);
  for (const secret of [...Object.values(values), ownKey]) expect(site).not.toContain(secret);
});

describe("in a sweep", () => {
  const house = homeWith(
    {
      prompted: forecast,
      rival: forecast,
      pin: `echo '{"forecasts":[{"id":7,"probabilities":{"Owls":'$PIN',"Foxes":0}}]}'`,
      silent_key: "echo nothing",
    },
    60,
    {
      prompted: 'Answer as {"forecasts":[{"id":1,"probabilities":{"Yes":0.5}}]}',
      pin: ownPin,
      silent_key: "complete",
    },
  );
  let sweep: Sweep;
  const answersOf = (key: string) => sweep.runs.find(({ agent }) => agent === key)?.answers;
  beforeAll(async () => {
    sweep = await house.sweep();
  });

  test.each(["prompted", "rival"])("a setting that quotes the answer's form leaves %s's answer whole", (key) => {
    expect(answersOf(key)).toEqual([{ probabilities: [0.75, 0.25] }]);
  });

  test("the reason for a miss is redacted where it quotes the agent, and nowhere else", async () => {
    expect(answersOf("pin")).toEqual([{ missed: "the values add up to [redacted]" }]);
    expect(answersOf("silent_key")).toEqual([{ missed: "no complete JSON object with forecasts" }]);
    expect(await exported(house)).not.toContain(ownPin);
  });
});
