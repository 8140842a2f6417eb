// An honest home with real stamps, and the means by which a dishonest operator would rewrite it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { isSettled } from "../../../src/contract/market.js";
import { dateOf } from "../../../src/contract/units.js";
import { exportSite } from "../../../src/engine/publish/export/export-site.js";
import { readSnapshot } from "../../../src/engine/publish/jobs/read-snapshot.js";
import { Sql } from "../../../src/engine/store/sql.js";
import { type Store, storeOn } from "../../../src/engine/store/store.js";
import { sealSweep } from "../../../src/record/documents/sealed-file.js";
import { publicEntryOf } from "../../../src/record/facts/round.js";
import { sweepPlayOf } from "../../../src/record/facts/sweep.js";
import { lineAfter } from "../../../src/record/ledger/chain.js";
import { eventOf } from "../../../src/record/ledger/lines.js";
import { bet, forecastAll } from "../../simulation/world/agents.js";
import { day, hour, World } from "../../simulation/world/world.js";
import { publisher } from "../../support/invented-record.js";
import { scratchDir } from "../../support/scratch.js";
import { TimestampAuthority } from "../../support/servers/timestamp-authority.js";
import { siteAt } from "../publish/export/site.js";

const week = 7 * day;
/** The authority's certificates start now, so play starts on a Monday that is still to come. */
export const mondayMs = Math.ceil(Date.now() / week) * week + 4 * day;

/** Four days of play by Ann, who always loses, and Bob. Every market resolves at 23:00 on its day. */
export async function stampedHome() {
  const authority = new TimestampAuthority();
  const rules = { sweep_markets: 12, bootstrap_resamples: 100 };
  const world = new World({ start: dateOf(mondayMs), seasons: ["2020-01-01"], rules, pollMs: hour / 2 });
  world.authorities.set("ours", async (text) => authority.stampAt(text, world.time.trueMs));
  world.agents.scripts.set("ann", async (turn) =>
    turn.isSweep ? forecastAll(turn, 0.2) : void (await bet(turn, "No")),
  );
  for (let days = 0; days < 4; days += 1) {
    for (let index = 0; index < 14; index += 1)
      world.list(`m${days}x${index}`, { closesAtMs: world.time.trueMs + 22 * hour });
    if (days === 0) world.start();
    await world.advance(days < 3 ? day : day - hour / 4);
  }
  world.kill();

  const replayFile = join(scratchDir(), "markets.jsonl");
  const iso = (atMs: number) => new Date(atMs).toISOString();
  const markets = [...world.exchange.listings.values()].map(({ market, opensAtMs, resolvesAtMs }) => {
    const { conditionId: id, category, question, outcomes, prices, closesAtMs } = market;
    const times = { opens_at: iso(opensAtMs), closes_at: iso(closesAtMs), resolves_at: iso(resolvesAtMs) };
    return JSON.stringify({ id, category, question, outcomes, prices, ...times, winner: "Yes" });
  });
  writeFileSync(replayFile, markets.join("\n"));
  return { world, authority, replayFile, roots: [authority.rootFile], site: exportOf(world.store) };
}

export function exportOf(store: Store, site = siteAt(), pages = false) {
  const ruleBook = store.ruleBooks.inForce();
  const inputs = { takenAtMs: mondayMs + 4 * day, rehearsal: false, ruleBook, roster: store.roster.current() };
  exportSite(() => readSnapshot(store, inputs), { dir: site.dir, publisher, pages, cacheDir: null });
  return site;
}

/** A copy of the store with nothing to guard it. */
export function unguardedCopy(world: World) {
  const db = new Database(world.db.serialize());
  db.pragma("foreign_keys = OFF");
  for (const name of db.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all())
    db.exec(`DROP TRIGGER ${name}`);
  return { db, store: storeOn(new Sql(db)) };
}

export function reseal({ db, store }: ReturnType<typeof unguardedCopy>) {
  let previousSha256 = null;
  for (const sweep of store.sweeps.all().filter(({ seal }) => seal)) {
    const format = JSON.parse(store.seals.text(sweep.date)).seal_format;
    const { sha256, forecasts, text } = sealSweep({ sweep, duels: [], previousSha256, rehearsal: false }, format);
    const query = "UPDATE seals SET sha256 = ?, previous_sha256 = ?, forecasts = ?, text = ? WHERE date = ?";
    db.prepare(query).run(sha256, previousSha256, forecasts, text, sweep.date);
    previousSha256 = sha256;
  }
}

/**
 * Writes the seals and the ledger again to match the store, then lets `adjust` change the lines. Stamps of lines that changed are
 * dropped, and the new head is stamped now.
 */
export function rebuildLedger(
  { db, store }: ReturnType<typeof unguardedCopy>,
  authority: TimestampAuthority,
  adjust = (lines) => lines,
) {
  reseal({ db, store });
  const old = db
    .prepare("SELECT text FROM ledger ORDER BY seq")
    .pluck()
    .all()
    .map((text) => JSON.parse(text as string));
  const marketOfRound = new Map(
    old.filter(({ type }) => type === "round-started").map((line) => [line.round_id, line.condition_id]),
  );
  const rebuilt = old.flatMap(({ seq, prev, ...line }) => {
    const round = store.rounds.onMarket(marketOfRound.get(line.round_id) ?? "");
    if (line.type === "rules")
      return eventOf("rules", { ...store.ruleBooks.inForce(), venue: line.venue, atMs: line.at * 1000 });
    if (line.type === "round-started") return round ? eventOf("round-started", round) : [];
    if (line.type === "round-ended")
      return round?.endedAtMs
        ? eventOf("round-ended", {
            roundId: round.id,
            entries: round.entries.map(publicEntryOf),
            salt: store.rounds.saltOf(round.id),
            atMs: round.endedAtMs,
            transcripts: line.transcripts,
          })
        : [];
    if (line.type === "sweep-started" || line.type === "seal") {
      if (!store.sweeps.has(line.date)) return [];
      const sweep = store.sweeps.get(line.date);
      if (line.type === "sweep-started") return eventOf("sweep-started", sweep);
      return sweep.seal
        ? eventOf("seal", { sweep: sweepPlayOf(sweep), seal: sweep.seal, duels: [], transcripts: line.transcripts })
        : [];
    }
    if (line.type === "closing") return store.markets.playedAtMs(line.condition_id) > 0 ? line : [];
    if (line.type !== "result") return line;
    const status = store.markets.status(line.condition_id);
    return isSettled(status.state)
      ? eventOf("result", { ...status, conditionId: line.condition_id, atMs: line.at * 1000 })
      : [];
  });

  db.exec("CREATE TABLE old AS SELECT * FROM ledger; DELETE FROM ledger");
  for (const event of adjust(rebuilt)) store.ledger.add(lineAfter(store.ledger.head(), event), event);
  db.exec("DELETE FROM stamps WHERE seq NOT IN (SELECT seq FROM ledger JOIN old USING (seq, sha256))");
  const head = store.ledger.head();
  const { reply, timeMs } = authority.stampAt(head.text, mondayMs + 4 * day);
  store.stamps.add({ seq: head.seq, authority: "ours", timeMs }, reply);
}
