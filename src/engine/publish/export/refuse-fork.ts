import * as z from "zod";
import { Refusal } from "../../../contract/failure.js";
import type { Seal } from "../../../contract/records.js";
import type { LedgerHead } from "../../../record/documents/ledger-index.js";
import { ledgerIndexSchema } from "../../../record/documents/ledger-index.js";
import { roundsDocument } from "../../../record/documents/rounds.js";
import { sha256Of } from "../../../record/encoding/sha256.js";
import {
  dateOfFile,
  ledgerDir,
  ledgerPath,
  monthOfFile,
  paths,
  sealedDir,
  sealedPath,
  stampPath,
} from "../../../record/export-paths.js";
import { declaredFormat } from "../../../record/formats.js";
import type { PublicRecord } from "../../../record/public-record.js";
import { readRound } from "../../../record/read-back/round.js";
import { parseJson } from "../../../text/json.js";
import type { Folder } from "../../base/folder.js";
import { extensionFaults, roundExtensionFaults } from "../../verify/extension-faults.js";
import { Findings } from "../../verify/findings.js";
import { readExport } from "../../verify/read/read-export.js";
import { UntrustedFiles } from "../../verify/read/untrusted-files.js";
import type { StoredLedger } from "../snapshot.js";
import type { Update } from "./folder/update.js";

const listedSealsSchema = z.array(z.object({ date: z.string(), sha256: z.string() }));
const realSchema = z.object({ rehearsal: z.literal(false) });

/** A restored or second server must not overwrite what is published with a different history. */
export function refuseFork(update: Update, record: PublicRecord, seals: Seal[], ledger: StoredLedger): void {
  const { folder } = update;
  if (record.rehearsal && realSchema.safeParse(jsonAt(folder, paths.methodology)).success) {
    throw new Refusal(
      `${folder.root} holds a real benchmark, and a rehearsal never replaces one. Export to another folder.`,
    );
  }
  const hasLedger = folder.sizeOf(paths.ledger) !== null;
  const [fault] = [
    sealFaults(update, seals),
    ledgerFaults(update, ledger),
    hasLedger ? [] : olderFormatFaults(folder, record),
  ].flatMap(([first]) => first ?? []);
  if (fault === undefined) return;
  throw new Refusal(
    `${folder.root} holds ${fault}, so exporting there would fork the record. Export from the home that wrote it, or to ` +
      "another folder. If this home is a restored backup, restore it again with --catch-up.",
  );
}

/** Overwriting a later release's export would drop its new keys. A damaged file declares no format, and is repaired. */
export function refuseNewerFormat(folder: Folder): void {
  declaredFormat(jsonAt(folder, paths.methodology), "export_format", `The export in ${folder.root}`);
}

export function publishedHeadOf(folder: Folder): LedgerHead | null {
  return ledgerIndexSchema.safeParse(jsonAt(folder, paths.ledger)).data?.head ?? null;
}

function* sealFaults(update: Update, seals: Seal[]): Generator<string> {
  const { folder } = update;
  const stored = new Map(seals.map(({ date, sha256 }) => [date, sha256]));
  const files = folder
    .namesIn(sealedDir)
    .flatMap((name) => dateOfFile(name) ?? [])
    .filter(
      (date) =>
        !update.isCurrent(sealedPath(date), stored.get(date) ?? null) && folder.sizeOf(sealedPath(date)) !== null,
    )
    .map((date) => ({ date, sha256: sha256Of(folder.read(sealedPath(date))) }));
  for (const { date, sha256 } of [
    ...(readable(folder, paths.sealList, listedSealsSchema, "a list of seals") ?? []),
    ...files,
  ]) {
    if (stored.get(date) === sha256) continue;
    yield `a seal of ${date} that ${stored.has(date) ? "differs from this home's" : "this home does not have"}`;
  }
}

/** A file that is only cut short is no fork, and the export completes it. */
function* ledgerFaults(update: Update, { files, stamps, sha256At }: StoredLedger): Generator<string> {
  const { folder } = update;
  for (const month of folder.namesIn(ledgerDir).flatMap((name) => monthOfFile(name) ?? [])) {
    const path = ledgerPath(month);
    const own = files.find((file) => file.month === month);
    if (update.isCurrent(path, own?.lastSha256 ?? null)) continue;
    const text = own?.text() ?? "";
    const isStart = (folder.sizeOf(path) ?? 0) <= text.length && text.startsWith(folder.read(path).toString("latin1"));
    if (!isStart) yield `lines in ${path} that this home's ledger does not have`;
  }
  const index = readable(folder, paths.ledger, ledgerIndexSchema, "an index of the ledger");
  if (!index?.head) return;
  const { seq, sha256 } = index.head;
  if (sha256At(seq) !== sha256) yield `a ledger whose line ${seq} this home does not have`;
  const ownStamps = new Set(stamps.map(stampPath));
  for (const { file } of index.stamps)
    if (!ownStamps.has(file)) yield `the stamp ${file}, which this home does not have`;
}

/** An export of format 1 has no ledger, so its facts are compared. If it is damaged, its rounds are still protected. */
function* olderFormatFaults(folder: Folder, record: PublicRecord): Generator<string> {
  const rounds = readable(folder, paths.rounds, roundsDocument.schemaIn("any"), "a list of rounds");
  if (!rounds) return;
  const older = readExport(new UntrustedFiles(folder), new Findings()).record;
  const faults = older
    ? extensionFaults(older, record)
    : roundExtensionFaults(
        { rounds: rounds.map((round) => readRound(round, record.ruleBook.seasons, 1)), audit: [] },
        record,
      );
  for (const fault of faults) yield `a record that this home's does not extend (${fault})`;
}

function jsonAt(folder: Folder, path: string): unknown {
  return folder.sizeOf(path) === null ? undefined : parseJson(folder.read(path).toString());
}

/** Null if there is no such file. */
function readable<Content>(folder: Folder, path: string, schema: z.ZodType<Content>, what: string): Content | null {
  if (folder.sizeOf(path) === null) return null;
  const parsed = schema.safeParse(jsonAt(folder, path));
  if (parsed.success) return parsed.data;
  throw new Refusal(
    `${path} in ${folder.root} is not ${what}, so a fork of the record cannot be ruled out. ` +
      "Restore it from the site's history, or remove it.",
  );
}
