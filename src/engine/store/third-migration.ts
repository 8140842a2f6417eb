// From store format 2 to 3.
import { appendOnly } from "./append-only.js";

const endedRunsNeverChange = `CREATE TRIGGER ended_runs_never_change BEFORE UPDATE ON runs WHEN old.exit IS NOT NULL
    BEGIN SELECT raise(ABORT, 'a run that has ended never changes'); END;`;

const runFacts = `
  -- What a run's CLI said of itself, as a JSON object, so that a new fact needs no migration.
  ALTER TABLE runs ADD COLUMN facts TEXT NOT NULL DEFAULT '{}';
  DROP TRIGGER ended_runs_never_change;
  UPDATE runs SET facts = json_object('reportedModel', reported_model, 'cliVersion', cli_version,
    'modelSwitched', json(iif(model_switched, 'true', 'false')));
  ALTER TABLE runs DROP COLUMN reported_model;
  ALTER TABLE runs DROP COLUMN model_switched;
  ALTER TABLE runs DROP COLUMN cli_version;
  ${endedRunsNeverChange}`;

/** A field of the roster's entry for a row's agent, or for the contestant whose duel it is. */
const listed = (table: string, field: string): string => `(SELECT entry ->> '${field}' FROM contestants WHERE key =
  coalesce((SELECT agent FROM duels WHERE ${table}.agent = 'duel' || duels.id || '-old'), ${table}.agent))`;
const hasFigure = "coalesce(input_tokens, output_tokens, cost_usd) IS NOT NULL";
const markLowerBound = `SET usage_details = '{"isLowerBound":true}' WHERE ${hasFigure}`;

// The ledger has no usage, so none of this changes a hash.
const usage = `
  -- The rest of a usage, as a JSON object: its cached tokens, and whether it is a lower bound.
  ALTER TABLE runs ADD COLUMN usage_details TEXT;
  ALTER TABLE other_usage ADD COLUMN usage_details TEXT;
  DROP TRIGGER ended_runs_never_change;
  DROP TRIGGER other_usage_never_change;
  DROP TRIGGER other_usage_never_go;

  -- Releases up to 0.2.0 left out part of a run that was cut short, agy's cache reads and Codex's subagents.
  UPDATE runs ${markLowerBound} AND cli IS NOT NULL
    AND (exit_code IS NOT 0 OR cli = 'agy' OR (cli = 'codex' AND reasoning = 'ultra'));
  -- Release 0.1.0 kept no CLI or reasoning, nor whether a run was stopped after its bet.
  UPDATE runs ${markLowerBound} AND cli IS NULL
    AND (exit <> 'done' OR round_id IS NOT NULL OR ${listed("runs", "cli")} IN ('agy', 'codex'));
  UPDATE other_usage ${markLowerBound} AND (kind <> 'self-check' OR ${listed("other_usage", "cli")} = 'agy');

  -- They also left a baseline's usage unknown. Its model tells it from an earlier holder of its key.
  UPDATE runs SET input_tokens = 0, output_tokens = 0, cost_usd = 0 WHERE NOT ${hasFigure}
    AND coalesce(cli, ${listed("runs", "cli")}) = 'baseline' AND requested_model IN ('favourite', 'longshot', 'noisy', 'coin');
  UPDATE other_usage SET input_tokens = 0, output_tokens = 0, cost_usd = 0
    WHERE NOT ${hasFigure} AND kind = 'discarded-sweep' AND ${listed("other_usage", "cli")} = 'baseline';

  ${endedRunsNeverChange}
  ${appendOnly("other_usage")}`;

/** Each write that can change a sweep, apart from those that only come with a new one. */
const sweepWrites = [
  "INSERT ON sweeps",
  "UPDATE ON sweeps",
  "DELETE ON sweeps",
  "INSERT ON seals",
  "INSERT ON publications",
  "INSERT ON sweep_voids",
  "INSERT ON closings WHEN EXISTS (SELECT 1 FROM swept_markets WHERE condition_id = new.condition_id)",
  "UPDATE ON runs WHEN new.sweep_date IS NOT NULL",
  "UPDATE ON markets WHEN EXISTS (SELECT 1 FROM swept_markets WHERE condition_id = new.condition_id)",
];

const sweepTriggers = sweepWrites.map(
  (write, index) => `CREATE TRIGGER sweeps_revised_${index + 1} AFTER ${write}
    BEGIN UPDATE sweeps_revision SET token = hex(randomblob(16)); END;`,
);

const sweepsRevision = `
  -- Like \`revision\`, for the sweeps alone, which an export after a round then need not read.
  CREATE TABLE sweeps_revision (token TEXT NOT NULL) STRICT;
  INSERT INTO sweeps_revision VALUES (hex(randomblob(16)));
  ${sweepTriggers.join("\n")}`;

const pricesAtEnd = `
  -- Each outcome's price in micros, as a JSON list. It is set in the commit of the seal.
  ALTER TABLE swept_markets ADD COLUMN prices_at_end TEXT;`;

const closingsRevise = ["INSERT", "UPDATE", "DELETE"].map(
  (event) => `CREATE TRIGGER closings_${event}_revises AFTER ${event} ON closings
    BEGIN UPDATE revision SET token = hex(randomblob(16)); END;`,
);

const laterPrices = `
  -- Polls write these two, which no export reads. Prices are in micros, as a JSON list.
  CREATE TABLE listed_prices (
    condition_id TEXT PRIMARY KEY REFERENCES markets ON DELETE CASCADE,
    -- Both are null if the listing had no price.
    prices TEXT,
    seen_at_ms INTEGER,
    -- The close as the venue then gave it.
    closes_at_ms INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  -- In order of time, so that a poll writes few pages.
  CREATE TABLE recent_crowds (
    seen_at_ms INTEGER NOT NULL,
    condition_id TEXT NOT NULL,
    prices TEXT NOT NULL,
    PRIMARY KEY (seen_at_ms, condition_id)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE closings (
    condition_id TEXT PRIMARY KEY REFERENCES markets,
    prices TEXT NOT NULL,
    seen_at_ms INTEGER NOT NULL,
    closed_at_ms INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  ${appendOnly("closings")}
  ${closingsRevise.join("\n")}`;

const selfReportedVoids = "ALTER TABLE round_voids ADD COLUMN self_reported_by TEXT;";

const codes = ["incidents", "changelog", "round_voids", "sweep_voids"]
  .map((table) => `ALTER TABLE ${table} ADD COLUMN code TEXT; ALTER TABLE ${table} ADD COLUMN params TEXT;`)
  .join("\n");

const ledgerMonths = "CREATE INDEX ledger_by_month ON ledger (month);";

const reviews = `
  CREATE TABLE reviews (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    allowance_ms INTEGER NOT NULL,
    -- Null once the operator has let the run stand.
    until_ms INTEGER,
    passed_turn TEXT
  ) STRICT;`;

const gameStarts = "CREATE TABLE game_starts (name TEXT PRIMARY KEY, starts_at_ms INTEGER) STRICT;";

const transcriptFrames = `
  CREATE TABLE transcript_frames (
    run_id INTEGER PRIMARY KEY REFERENCES runs,
    first_line TEXT NOT NULL,
    last_line TEXT NOT NULL
  ) STRICT;
  ${appendOnly("transcript_frames")}`;

// What a market's story is read from. None of it is published.
const marketStoryTables = `
  CREATE INDEX ledger_by_topic ON ledger
    (coalesce(text ->> 'subject', text ->> 'date', text ->> 'condition_id', 'round ' || (text ->> 'round_id')))
    WHERE json_valid(text);
  CREATE INDEX stamps_by_line ON stamps (seq, time_ms);
  CREATE INDEX rounds_by_short_id ON rounds (listing ->> 'id');
  CREATE INDEX swept_by_short_id ON swept_markets (listing ->> 'id');

  -- Apart from the listings, so that reading a sweep does not read them.
  CREATE TABLE swept_descriptions (
    condition_id TEXT PRIMARY KEY REFERENCES swept_markets ON DELETE CASCADE,
    description TEXT NOT NULL
  ) STRICT;
  -- Each market as it was listed when it was last vetoed.
  CREATE TABLE vetoed_listings (condition_id TEXT PRIMARY KEY, listing TEXT NOT NULL) STRICT;
  CREATE INDEX vetoed_by_short_id ON vetoed_listings (listing ->> 'id');`;

const homeFacts = `
  DELETE FROM facts WHERE name = 'configured';

  -- Release 0.1.0 kept a replay file's path as absolute. One inside the home becomes relative, so that the home can move.
  UPDATE facts SET value = json_set(value, '$.marketsFile', substr(value ->> 'marketsFile', length(dir) + 1))
    FROM (SELECT rtrim(file, replace(file, '/', '')) AS dir FROM pragma_database_list WHERE name = 'main')
    WHERE name = 'rehearsal' AND dir <> '' AND instr(value ->> 'marketsFile', dir) = 1;`;

export const third: string = [
  runFacts,
  usage,
  laterPrices,
  sweepsRevision,
  pricesAtEnd,
  selfReportedVoids,
  codes,
  ledgerMonths,
  reviews,
  gameStarts,
  transcriptFrames,
  marketStoryTables,
  homeFacts,
].join("\n");
