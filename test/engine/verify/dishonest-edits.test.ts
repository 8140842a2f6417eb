// Each edit is made in the store, which is then exported again. The manual's table says what catches each.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "../../../src/engine/base/installation.js";
import { day } from "../../simulation/world/world.js";
import { check, findingsOf } from "./check.js";
import { exportOf, mondayMs, rebuildLedger, reseal, stampedHome, unguardedCopy } from "./stamped-home.js";

let home: Awaited<ReturnType<typeof stampedHome>>;
beforeAll(async () => {
  home = await stampedHome();
});

const annsBet = (round: number, changes: string) =>
  `UPDATE fills SET bet = json_set(bet, ${changes}) WHERE run_id = (SELECT id FROM runs WHERE round_id = ${round} AND agent = 'ann')`;
const lastSwept = (count: number) =>
  `(SELECT condition_id FROM swept_markets WHERE condition_id NOT IN (SELECT condition_id FROM rounds) ORDER BY date DESC, position LIMIT ${count})`;
const setRule = (rule: string, value: number) =>
  `UPDATE rule_books SET book = json_set(book, '$.rules.${rule}', ${value})`;
const renumber = (table: string, column: string) =>
  `UPDATE ${table} SET ${column} = 1 - ${column} WHERE ${column} > 2; UPDATE ${table} SET ${column} = -${column} WHERE ${column} < 0`;
const dropRound = (id: number) =>
  `DELETE FROM rounds WHERE id = ${id}; DELETE FROM runs WHERE round_id = ${id}; DELETE FROM round_salts WHERE round_id = ${id}`;
const append = (line) => (lines) => [...lines, { at: lines.at(-1).at, ...line }];
const voidOfRound2 = (cause: string) =>
  `INSERT INTO round_voids (round_id, cause, reason, at_ms, cut_short) VALUES (2, '${cause}', 'Oops.', ${mondayMs + 4 * day}, 0)`;
const voidLine = (cause: string) =>
  append({ type: "void", at: mondayMs / 1000 + 4 * 86_400, round_id: 2, cause, reason: "Oops." });

/** The edit, in SQL; what `verify` says even of a ledger that is rebuilt to match; and any change to its lines. */
const breakingRules = {
  "lost rounds relabelled as summoned": [
    "UPDATE rounds SET kind = 'summoned'",
    /had no slot for a summoned round.*no entry in the audit log/s,
  ],
  "a round relabelled as high-stakes": [
    "UPDATE rounds SET kind = 'high-stakes' WHERE id = 2",
    /stake of 100, where.*500.*no slot/s,
  ],
  "one agent's entry removed": [
    "DELETE FROM runs WHERE round_id = 2 AND agent = 'ann'",
    /round 2 was not played by the roster/,
  ],
  "100 times the stake filled": [
    annsBet(2, "'$.sharesMicros', (bet ->> 'sharesMicros') * 100, '$.costMicros', (bet ->> 'costMicros') * 100"),
    /where the stake buys/,
  ],
  "10 times the shares for the same cost": [
    annsBet(2, "'$.sharesMicros', (bet ->> 'sharesMicros') * 10"),
    /where the stake buys/,
  ],
  "a bet decided after the clock": [annsBet(2, "'$.decidedMs', 3900000"), /decided at 3900 s, on a clock of 300/],
  "a round started after its result": [
    `UPDATE markets SET result = json_set(result, '$.resolvedAtMs', ${mondayMs}) WHERE condition_id = (SELECT condition_id FROM rounds WHERE id = 2)`,
    /round 2 started after its market had resolved/,
  ],
  "a void with no incident": [
    voidOfRound2("operator"),
    /has no incident.*has no entry in the audit log/s,
    voidLine("operator"),
  ],
  "two contestants' names swapped with no changelog entry": [
    "UPDATE contestants SET entry = json_set(entry, '$.name', iif(key = 'ann', 'Bob', 'Ann'))",
    /\(roster\) has no entry in the changelog/,
    (lines) => {
      const { contestants } = lines.find(({ type }) => type === "roster");
      const swapped = contestants.map((each, index) => ({ ...each, name: contestants[1 - index].name }));
      return append({ type: "roster", contestants: swapped })(lines);
    },
  ],
  "a rule changed with no changelog entry": [
    setRule("bootstrap_seed", 7),
    /\(rules\) has no entry in the changelog/,
    (lines) => {
      const first = lines.find(({ type }) => type === "rules");
      const original = { ...first, rules: { ...first.rules, bootstrap_seed: 20_261_009 } };
      return append({ ...first, at: lines.at(-1).at })(lines.map((line) => (line === first ? original : line)));
    },
  ],
};

const alsoBreakingRules = {
  "a lost round left running": [
    "UPDATE rounds SET ended_at_ms = NULL WHERE id = 2",
    /no end of round 2, though play went on/,
  ],
  "a paper fill passed off as live": [
    annsBet(2, "'$.orders', 'live', '$.costMicros', 1"),
    /live fill on a venue that takes no orders/,
    (lines) => lines.map((line) => (line.type === "rules" ? { ...line, venue: "polymarket" } : line)),
  ],
  "a void for infrastructure after the end": [
    voidOfRound2("login"),
    /void for infrastructure, but had already ended/,
    voidLine("login"),
  ],
  "a void for a market that resolved": [voidOfRound2("market"), /whose result gives no cause/, voidLine("market")],
  "more rounds than the day's cap": [setRule("rounds_per_day", 4), /round 5 had no slot for a regular round/],
  "one category for all rounds": [
    "UPDATE rounds SET listing = json_set(listing, '$.category', 'x')",
    /round 2 passed the cap on the category/,
  ],
  "more markets than a sweep may have": [setRule("sweep_markets", 11), /has more markets than the rules allow/],
  "a favourite that cost too much": [setRule("max_favourite_price", 0.6), /favourite cost too much/],
  "a lost round passed off as recorded afterwards": [
    annsBet(2, "'$.decidedMs', 3900000"),
    /marked as recorded afterwards, but follows one that is not/,
    (lines) => lines.map((line) => (line.round_id === 2 ? { ...line, afterwards: true } : line)),
  ],
  "the whole past passed off as recorded afterwards": [
    annsBet(2, "'$.decidedMs', 3900000"),
    /its format has always had a ledger/,
    (lines) => lines.map((line) => ({ ...line, afterwards: true })),
  ],
};

/** The edit, and which of the stamps, the venue and an older copy catch it once the ledger is rebuilt. */
const keepingRules = {
  "the newest round dropped": [dropRound(20), "no | no | yes"],
  "a lost round dropped, and the rest renumbered": [
    [dropRound(2), renumber("rounds", "id"), renumber("runs", "round_id"), renumber("round_salts", "round_id")].join(
      ";",
    ),
    "yes | no | yes",
  ],
  "a lost pick swapped for the winner": [annsBet(2, "'$.outcome', 'Yes'"), "yes | no | yes"],
  "more shares, with cheaper asks to match": [
    annsBet(
      2,
      `'$.sharesMicros', 1000e6, '$.costMicros', 100e6, '$.asks', json('[{"priceMicros":100000,"sharesMicros":1e9}]')`,
    ),
    "yes | no | yes",
  ],
  "a rule changed from the start": [setRule("bootstrap_seed", 7), "yes | no | yes"],
  "forecasts rewritten after their markets closed": [
    "UPDATE runs SET answers = (SELECT answers FROM runs WHERE agent = 'bob' AND answers IS NOT NULL) WHERE answers IS NOT NULL",
    "yes | no | yes",
  ],
  "a crowd changed within the rules": [
    "UPDATE swept_markets SET listing = json_set(listing, '$.prices', json('[0.15,0.85]')), prices_at_end = NULL",
    "yes | no | yes",
  ],
  "a recent result flipped": [
    `UPDATE markets SET result = json_set(result, '$.winner', 'No', '$.payoutsMicros', json('[0,1000000]')) WHERE condition_id IN ${lastSwept(1)}`,
    "no | yes | yes",
  ],
  "ten results marked as cancelled": [
    `UPDATE markets SET state = 'void', result = NULL WHERE condition_id IN ${lastSwept(10)}`,
    "yes | yes | yes",
  ],
  "ten markets left open": [
    `UPDATE markets SET state = 'open', result = NULL WHERE condition_id IN ${lastSwept(10)}`,
    "yes | yes | yes",
  ],
};

function edited(sql: string, rebuild?: { adjust }) {
  const copy = unguardedCopy(home.world);
  copy.db.exec(sql);
  if (rebuild) rebuildLedger(copy, home.authority, rebuild.adjust);
  else reseal(copy);
  return exportOf(copy.store);
}

async function catchersOf(site) {
  const flags = [{ roots: home.roots, requireStamps: true }, { venue: home.replayFile }, { extends: home.site.dir }];
  const verdicts = await Promise.all(flags.map(async (options) => ((await check(site, options)).ok ? "no" : "yes")));
  return verdicts.join(" | ");
}

test("the honest export passes every check, and so does its ledger when it is rebuilt", async () => {
  const { site, roots, replayFile } = home;
  const options = { roots, requireStamps: true, venue: replayFile, extends: site.dir };
  expect(await check(site, options)).toMatchObject({
    discrepancies: [],
    stamps: { unchecked: 0, forecasts: { stamped: 4 * 12 * 2, total: 96 }, bets: { stamped: 4 * 5 * 2, total: 40 } },
  });
  expect(await findingsOf(edited("", { adjust: undefined }), options)).toBe("");
});

test.each(Object.entries({ ...breakingRules, ...keepingRules }))(
  "with no flag, verify fails on %s",
  async (_, [sql]) => {
    expect(await findingsOf(edited(sql))).toMatch(/ledger/);
  },
);

describe("with the ledger rebuilt to match", () => {
  const manual = readFileSync(packagePath("docs/spec/export.md"), "utf8");

  test.each(Object.entries({ ...breakingRules, ...alsoBreakingRules }))(
    "verify still fails on %s",
    async (name, [sql, words, adjust]) => {
      const findings = await findingsOf(edited(sql, { adjust }));
      expect(findings).toMatch(words);
      expect(findings).not.toMatch(/against (the )?ledger|chain is broken/);
      if (name in breakingRules) expect(manual).toContain(name);
    },
  );

  test("two transcripts swapped are caught as the manual says", async () => {
    const swap = ([a, b]) => [
      { ...a, sha256: b.sha256 },
      { ...b, sha256: a.sha256 },
    ];
    const isSwapped = ({ type, round_id }) => type === "round-ended" && round_id === 2;
    const site = edited("", {
      adjust: (lines) =>
        lines.map((line) => (isSwapped(line) ? { ...line, transcripts: swap(line.transcripts) } : line)),
    });
    const [ann, bob] = ["transcripts/2/ann.txt", "transcripts/2/bob.txt"];
    writeFileSync(join(site.dir, ann), home.site.text(bob));
    writeFileSync(join(site.dir, bob), home.site.text(ann));
    expect(await findingsOf(site, { roots: home.roots })).toBe("");
    expect(await catchersOf(site)).toBe("yes | no | yes");
    expect(manual).toContain("| two transcripts swapped | yes | no | yes |");
  });

  test.each(Object.entries(keepingRules))("%s is caught as the manual says", async (name, [sql, catchers]) => {
    const site = edited(sql, { adjust: undefined });
    expect(await findingsOf(site, { roots: home.roots })).toBe("");
    expect(await catchersOf(site)).toBe(catchers);
    expect(manual).toContain(`| ${name} | ${catchers} |`);
  });
});

test("a backdated last line does not pass a flipped result off as the venue's later correction", async () => {
  const adjust = append({ type: "veto", at: mondayMs / 1000, condition_id: "0x0" });
  const site = edited(keepingRules["a recent result flipped"][0], { adjust });
  expect(await findingsOf(site, { venue: home.replayFile })).toContain("has another result than the venue");
});
