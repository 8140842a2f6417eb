import { inflateSync } from "node:zlib";
import { sha256Of } from "../../record/encoding/sha256.js";
import type { ChainedLine } from "../../record/ledger/chain.js";
import { parseJson } from "../../text/json.js";
import { connectAsItIs, lastFormatWithoutLedger } from "./connect.js";
import { lostStoreError, lostStoreSubject } from "./lost-store.js";
import type { Sql } from "./sql.js";
import { damagedStore } from "./store-error.js";

/** The columns that hold JSON, in any store format. */
const jsonColumns = [
  ["facts", "value"],
  ["contestants", "entry"],
  ["markets", "result"],
  ["results", "result"],
  ["rounds", "listing"],
  ["swept_markets", "listing"],
  ["runs", "failure"],
  ["runs", "answers"],
  ["runs", "facts"],
  ["runs", "resources"],
  ["runs", "usage_details"],
  ["other_usage", "usage_details"],
  ["reviews", "passed_turn"],
  ["orders", "intent"],
  ["fills", "bet"],
  ["rule_books", "book"],
  ["errands", "payload"],
  ["outbox", "payload"],
] as const;

interface SealRow {
  date: string;
  sha256: string;
  previous_sha256: string | null;
  forecasts: number;
}

/**
 * Throws a StoreError that names the first damage found. SQLite has no checksums, so the content is checked too, where
 * it can be. The whole store is read, which is too slow for each start of the engine.
 */
export function checkStore(storeFile: string): void {
  const { sql, version } = connectAsItIs(storeFile);
  try {
    if (version === 0) throw damagedStore(storeFile, "it has no tables");
    const damage = sql.read(
      () =>
        structureDamage(sql) ??
        sealDamage(sql) ??
        jsonDamage(sql) ??
        transcriptDamage(sql) ??
        (version > lastFormatWithoutLedger ? ledgerDamage(sql) : null),
    );
    if (damage) throw damagedStore(storeFile, damage);
    // An engine that finds the store lost makes an empty one, which is no record until the operator resumes.
    // The query names only columns that every format has, since this store is not migrated.
    const query = "SELECT evidence FROM incidents WHERE subject = ? AND closed_at_ms IS NULL";
    const [loss] = sql.all<{ evidence: string | null }>(query, lostStoreSubject);
    if (loss) throw lostStoreError(loss.evidence ?? "");
  } finally {
    sql.close();
  }
}

function structureDamage(sql: Sql): string | null {
  const finding = sql.value<string>("PRAGMA integrity_check(1)");
  if (finding !== "ok") return finding ?? "SQLite's check gave no answer";
  const [orphan] = sql.all<{ table: string; parent: string }>("SELECT * FROM pragma_foreign_key_check LIMIT 1");
  return orphan ? `a row of ${orphan.table} refers to a missing row of ${orphan.parent}` : null;
}

function sealDamage(sql: Sql): string | null {
  let previousSha256: string | null = null;
  for (const seal of sql.all<SealRow>("SELECT date, sha256, previous_sha256, forecasts FROM seals ORDER BY date")) {
    const bytes = sql.value<Buffer>("SELECT CAST(text AS BLOB) FROM seals WHERE date = ?", seal.date) ?? "";
    const subject = `the seal of ${seal.date}`;
    if (sha256Of(bytes) !== seal.sha256) return `${subject} no longer has its hash`;
    if (seal.previous_sha256 !== previousSha256) return `${subject} does not follow the seal before it`;
    const content = parseJson(bytes.toString()) as { forecasts?: unknown[] } | undefined;
    if (content?.forecasts?.length !== seal.forecasts) return `${subject} has the wrong number of forecasts`;
    previousSha256 = seal.sha256;
  }
  return null;
}

function ledgerDamage(sql: Sql): string | null {
  let previousSha256: string | null = null;
  for (const { seq, sha256, text } of sql.all<ChainedLine>("SELECT seq, sha256, text FROM ledger ORDER BY seq")) {
    if (sha256Of(text) !== sha256) return `line ${seq} of the ledger no longer has its hash`;
    if (JSON.parse(text).prev !== previousSha256) return `line ${seq} of the ledger does not follow the line before it`;
    previousSha256 = sha256;
  }
  return null;
}

function jsonDamage(sql: Sql): string | null {
  for (const [table, column] of jsonColumns) {
    if (sql.value("SELECT 1 FROM pragma_table_info(?) WHERE name = ?", table, column) === null) continue;
    const row = sql.value<number>(`SELECT rowid FROM ${table} WHERE ${column} NOT NULL AND NOT json_valid(${column})`);
    if (row !== null) return `${table}.${column} is not JSON in row ${row}`;
  }
  return null;
}

/** Inflating a part verifies its zlib checksum. */
function transcriptDamage(sql: Sql): string | null {
  for (const { id, run_id } of sql.all<{ id: number; run_id: number }>("SELECT id, run_id FROM output_parts")) {
    const events = sql.value<Buffer>("SELECT events FROM output_parts WHERE id = ?", id) ?? "";
    try {
      inflateSync(events);
    } catch {
      return `the transcript of run ${run_id} cannot be read`;
    }
  }
  return null;
}
