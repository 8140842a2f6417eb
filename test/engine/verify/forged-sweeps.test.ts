// Each forgery is made in the store, and the seals and the ledger are then written again to match.

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { uncoded } from "../../../src/contract/coded.js";
import { dateOf } from "../../../src/contract/units.js";
import { packagePath } from "../../../src/engine/base/installation.js";
import { wordedIncident } from "../../../src/record/codes/incident-codes.js";
import { day, hour, minute } from "../../simulation/world/world.js";
import { check, findingsOf } from "./check.js";
import { exportOf, mondayMs, rebuildLedger, stampedHome, unguardedCopy } from "./stamped-home.js";

let home: Awaited<ReturnType<typeof stampedHome>>;
beforeAll(async () => {
  home = await stampedHome();
});

const manual = readFileSync(packagePath("docs/spec/export.md"), "utf8");
const thursdayMs = mondayMs + 3 * day;
const [monday, tuesday, thursday] = [mondayMs, mondayMs + day, thursdayMs].map(dateOf);
const startMs = thursdayMs + 6 * hour;

const setListings = (key: string, value: string | number) =>
  `UPDATE swept_markets SET listing = json_set(listing, '$.${key}', json('${value}')) WHERE date = '${thursday}'`;
const setPricesAtEnd = (json: string) => `UPDATE swept_markets SET prices_at_end = ${json} WHERE date = '${thursday}'`;
const sealAfter = (spanMs: number) =>
  `UPDATE seals SET sealed_at_ms = ${startMs + spanMs} WHERE date = '${thursday}'; DELETE FROM publications`;
const lose = (agent: string, failure = `'{"cause":"login","detail":"","resetsAtMs":null}'`) =>
  `UPDATE runs SET exit = 'infra', answers = NULL, failure = ${failure} WHERE sweep_date = '${thursday}' AND agent = '${agent}'`;
const dropSweep = (date: string) =>
  ["sweeps", "seals", "publications", "swept_markets", "runs"]
    .map((table) => `DELETE FROM ${table} WHERE ${table === "runs" ? "sweep_date" : "date"} = '${date}'`)
    .join(";");
const rewriteForecasts = `UPDATE runs SET answers = (SELECT answers FROM runs WHERE sweep_date = '${thursday}' AND agent = 'bob') WHERE sweep_date = '${thursday}'`;

const corrected = { code: "rules_corrected", params: { release: "0.3.0", scope: "play", corrections: [] } };

const isLastStart = ({ type, date }) => type === "sweep-started" && date === thursday;
const beforeLastStart = (added: (start) => object[]) => (lines) =>
  lines.flatMap((line) => (isLastStart(line) ? [...added(line), line] : line));
const lastSweptId = () => home.world.store.sweeps.get(thursday).markets[0].market.conditionId;

/** `more` may use the store as the engine does, which also adds its lines. */
function forged(sql: string, adjust?, more?) {
  const copy = unguardedCopy(home.world);
  copy.db.exec(sql);
  more?.(copy.store);
  rebuildLedger(copy, home.authority, adjust);
  return copy;
}

const reportLost = (run: object) => (store) => {
  const worded = wordedIncident({ code: "sweep_runs_lost", params: { date: thursday, runs: [run] } });
  const times = { openedAtMs: startMs, closedAtMs: startMs };
  store.incidents.add(`sweep:${thursday}`, { ...worded, evidence: null, roundId: null, ...times });
};

const forgeries = {
  "a crowd of 0.01 and 0.99": [
    /has a market, "m3x\d+", whose favourite cost too much/,
    setListings("prices", "[0.01,0.99]"),
  ],
  "prices that scale to such a crowd": [/whose prices do not add up to a crowd/, setListings("prices", "[0.008,0.8]")],
  "`prices_at_end` that are no crowd": [/whose prices_at_end are not/, setPricesAtEnd("'[8000,800000]'")],
  "a closed market": [/that had closed/, setListings("closesAtMs", startMs - hour)],
  "a vetoed market": [
    /that was vetoed/,
    "",
    beforeLastStart(({ at }) => [{ type: "veto", at, condition_id: lastSweptId() }]),
  ],
  "a sweep of 15 hours": [/lasted 900 minutes, and no incident says why/, sealAfter(15 * hour)],
  "a run relabelled `infra` with no incident": [/a run by "ann" that is lost to infrastructure, and no/, lose("ann")],
  "an excuse with no incident": [
    /\(sweep-void\) has no incident/,
    "",
    undefined,
    (store) =>
      store.sweeps.addVoid(
        { date: thursday, agent: "ann" },
        { ...uncoded, reason: "Oops.", atMs: startMs + hour },
        false,
      ),
  ],
  "the newest sweep dropped while later rounds stay": [
    RegExp(`the sweep of ${thursday} is missing`),
    dropSweep(thursday),
  ],
};

const moreForgeries = {
  "too few prices at the end": [/whose prices_at_end are not/, setPricesAtEnd("'[1000000]'")],
  "a market that closes in ten minutes": [/closed too soon/, setListings("closesAtMs", startMs + 10 * minute)],
  "a market beyond the horizon": [/that closed too late/, setListings("closesAtMs", startMs + 8 * day)],
  "a market swept twice": [/was already swept on/, setListings("conditionId", '"m0x0"')],
  "a market whose result was known": [
    /whose result was already in the ledger/,
    "",
    (lines) => {
      const result = lines.find(({ type, condition_id }) => type === "result" && condition_id === lastSweptId());
      return beforeLastStart(() => [result])(lines.filter((line) => line !== result));
    },
  ],
  "a sweep six minutes over its clock": [/lasted 21 minutes/, sealAfter(21 * minute)],
  "a lost run with no cause": [/a run by "ann" that is lost/, lose("ann", "NULL")],
  "a lost run under a rival's incident": [
    /^[^\n]*a run by "ann" that is lost[^\n]*$/,
    `${lose("ann")}; ${lose("bob")}`,
    undefined,
    reportLost({ agent: "bob", name: "Bob", cause: "login", self_reported: false }),
  ],
  "an exit 75 passed off as an outage that the engine saw": [
    /a run by "ann" that is lost/,
    lose("ann", `'{"cause":"vendor-outage","detail":"","resetsAtMs":null}'`),
    undefined,
    reportLost({ agent: "ann", name: "Ann", cause: "vendor-outage", self_reported: true }),
  ],
  "the first sweep dropped": [RegExp(`the sweep of ${monday} is missing`), dropSweep(monday)],
  "a sweep dropped from a home with no rounds": [
    RegExp(`the sweep of ${tuesday} is missing: a sweep started`),
    `${dropSweep(tuesday)}; DELETE FROM rounds; DELETE FROM runs WHERE round_id IS NOT NULL`,
  ],
  "the newest sweep left open while later rounds stay": [
    RegExp(`the sweep of ${thursday} is missing`),
    `DELETE FROM seals WHERE date = '${thursday}'; DELETE FROM publications`,
  ],
  "a first try discarded with no incident": [
    /was discarded with no incident/,
    "",
    (lines) => beforeLastStart((start) => [start, lines.at(-1)])(lines).slice(0, -1),
    (store) =>
      store.history.addAudit({
        atMs: startMs,
        actor: "engine",
        action: "restart",
        subject: `sweep of ${thursday}`,
        reason: null,
      }),
  ],
  "a long sweep passed off as older than an upgrade": [
    /lasted 900 minutes/,
    sealAfter(15 * hour),
    undefined,
    (store) => store.history.logChange(corrected, startMs),
  ],
};

test.each(Object.entries({ ...forgeries, ...moreForgeries }))("verify fails on %s", async (name, [words, ...edit]) => {
  const findings = await findingsOf(exportOf(forged(...edit).store));
  expect(findings).toMatch(words);
  expect(findings).not.toMatch(/chain is broken|has SHA-256|sha256 is/);
  if (name in forgeries) expect(manual.replaceAll(/\s+/g, " ")).toContain(name);
});

describe("sweeps from before an upgrade", () => {
  const inFormat2 =
    "UPDATE seals SET text = json_set(text, '$.seal_format', 2); UPDATE swept_markets SET prices_at_end = NULL";
  const upgrade = (store) => store.history.logChange(corrected, startMs);
  const upgraded = (sql: string) => exportOf(forged(`${inFormat2}; ${sql}`, undefined, upgrade).store);

  test("may be late or missing with no account, which is then taken on trust", async () => {
    const { discrepancies, takenOnTrust } = await check(upgraded(`${sealAfter(15 * hour)}; ${dropSweep(tuesday)}`));
    expect(discrepancies).toEqual([]);
    expect(takenOnTrust.join()).toContain("the length of the sweeps from before release 0.3.0 (3)");
  });

  test("are still held to their markets and lost runs", async () => {
    const findings = await findingsOf(upgraded(`${setListings("prices", "[0.01,0.99]")}; ${lose("ann")}`));
    expect(findings).toMatch(/whose favourite cost too much.*that is lost to infrastructure/s);
  });
});

describe("forecasts that are rewritten at 22:30, between their markets' close and their results", () => {
  /** The operator held back the day's stamps, and gets a true one of the ledger as it then stands. */
  function stampedLate(sql = "") {
    const copy = forged(`${rewriteForecasts}; DELETE FROM stamps WHERE time_ms >= ${startMs}; ${sql}`);
    const atMs = thursdayMs + 22.5 * hour;
    const { seq, text } = copy.db.prepare("SELECT * FROM ledger WHERE at_ms < ? ORDER BY seq DESC").get(atMs);
    const { reply, timeMs } = home.authority.stampAt(text, atMs);
    copy.store.stamps.add({ seq, authority: "ours", timeMs }, reply);
    return copy.store;
  }
  const late = `the sweep of ${thursday}: 24 of its 24 forecasts have no stamp from before their market's close`;
  const required = () => ({ roots: home.roots, requireStamps: true });

  test("are not counted as stamped, and nor are the bets", async () => {
    const site = exportOf(stampedLate());
    expect(await check(site, { roots: home.roots })).toMatchObject({
      ok: true,
      stamps: { forecasts: { stamped: 72, total: 96 }, bets: { stamped: 34, total: 40 } },
    });
    expect(await findingsOf(site, required())).toContain(late);
  });

  test("fail by the venue's close, if the export's is moved too", async () => {
    const site = exportOf(stampedLate(setListings("closesAtMs", thursdayMs + 23 * hour)));
    expect(await findingsOf(site, required())).not.toContain(late);
    expect(await findingsOf(site, { ...required(), venue: home.replayFile })).toContain(late);
  });

  test("need a stamp even in a void sweep, which the strict reading scores", async () => {
    const store = stampedLate();
    store.sweeps.addVoid({ date: thursday }, { ...uncoded, reason: "Oops.", atMs: thursdayMs + day }, false);
    expect(await findingsOf(exportOf(store), required())).toContain(late);
  });

  test("are said on their sweep's page to have been stamped after the close", () => {
    const site = exportOf(stampedLate(), undefined, true);
    const page = (date: string) => site.text(`sweeps/${date}.html`);
    expect(page(thursday)).toContain("timestamp came after the close or the result of 12 of the 12 questions");
    expect(page(tuesday)).not.toContain("after the close");
  });
});

test("a void market is still compared with the venue", async () => {
  const flip = `UPDATE markets SET result = json_set(result, '$.winner', 'No', '$.payoutsMicros', json('[0,1000000]')) WHERE condition_id = '${lastSweptId()}'`;
  const { store } = forged(flip);
  store.sweeps.addVoid(
    { date: thursday, market: lastSweptId() },
    { ...uncoded, reason: "Oops.", atMs: thursdayMs + day },
    false,
  );
  expect(await findingsOf(exportOf(store), { venue: home.replayFile })).toContain(
    `of the sweep of ${thursday} has another result than the venue`,
  );
});
