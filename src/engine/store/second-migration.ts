// From store format 1 to 2. A fact that format 1 did not record stays null in the rows that it wrote.
import { correctionReason } from "../../record/legacy/corrections.js";
import { appendOnly } from "./append-only.js";

const runsAndUsage = `
  ALTER TABLE runs ADD COLUMN cli TEXT;
  ALTER TABLE runs ADD COLUMN reasoning TEXT;
  ALTER TABLE runs ADD COLUMN exit_code INTEGER;
  ALTER TABLE runs ADD COLUMN resources TEXT;

  -- Format 1 kept a program's own exit code 75 only in these words. Ranking needs it.
  DROP TRIGGER ended_runs_never_change;
  UPDATE runs SET cli = 'command', exit_code = 75
    WHERE failure ->> 'detail' GLOB 'The program reported an infrastructure failure (exit 75).*';
  CREATE TRIGGER ended_runs_never_change BEFORE UPDATE ON runs WHEN old.exit IS NOT NULL
    BEGIN SELECT raise(ABORT, 'a run that has ended never changes'); END;

  -- What agents spent outside the runs that the store keeps.
  CREATE TABLE other_usage (
    agent TEXT NOT NULL,
    kind TEXT NOT NULL,
    at_ms INTEGER,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost_usd REAL
  ) STRICT;
  INSERT INTO other_usage SELECT agent, 'self-check', NULL, input_tokens, output_tokens, cost_usd FROM self_check_turns;
  DROP TABLE self_check_turns;
  CREATE INDEX other_usage_by_time ON other_usage (at_ms);
  CREATE INDEX other_usage_in_order ON other_usage (agent);
  CREATE INDEX runs_in_order ON runs (agent);
  ${appendOnly("other_usage")}`;

const ruleBooks = `
  -- The newest row is in force.
  CREATE TABLE rule_books (id INTEGER PRIMARY KEY, from_ms INTEGER, book TEXT NOT NULL) STRICT;
  INSERT INTO rule_books (book) SELECT value FROM facts WHERE name = 'ruleBook';
  DELETE FROM facts WHERE name = 'ruleBook';
  ${appendOnly("rule_books")}
  ALTER TABLE rounds ADD COLUMN rule_book_id INTEGER REFERENCES rule_books;
  ALTER TABLE sweeps ADD COLUMN rule_book_id INTEGER REFERENCES rule_books;`;

const roundVoids = `
  -- A round's newest row decides. One with no cause reverses the void before it.
  CREATE TABLE round_voids (
    id INTEGER PRIMARY KEY,
    round_id INTEGER NOT NULL REFERENCES rounds,
    cause TEXT,
    reason TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    -- The round was still running, so not every agent had its full time.
    cut_short INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX voids_by_round ON round_voids (round_id);
  INSERT INTO round_voids (round_id, cause, reason, at_ms, cut_short)
    SELECT id, void_cause, void_reason, voided_at_ms, cut_short FROM rounds WHERE void_cause IS NOT NULL ORDER BY id;
  ${appendOnly("round_voids")}
  ALTER TABLE rounds DROP COLUMN void_cause;
  ALTER TABLE rounds DROP COLUMN void_reason;
  ALTER TABLE rounds DROP COLUMN voided_at_ms;
  ALTER TABLE rounds DROP COLUMN cut_short;

  CREATE VIEW rounds_with_voids AS
    SELECT rounds.*, cause AS void_cause, reason AS void_reason, at_ms AS voided_at_ms, coalesce(cut_short, 0) AS cut_short
    FROM rounds LEFT JOIN round_voids ON round_voids.id = (SELECT max(id) FROM round_voids WHERE round_id = rounds.id);

  CREATE TRIGGER round_starts_never_change BEFORE UPDATE OF id, condition_id, kind, season, category, event, stake_micros,
    swept_before, started_at_ms, listing, rule_book_id ON rounds
    BEGIN SELECT raise(ABORT, 'the start of a round never changes'); END;
  CREATE TRIGGER ended_rounds_never_change BEFORE UPDATE ON rounds WHEN old.ended_at_ms IS NOT NULL
    BEGIN SELECT raise(ABORT, 'a round that has ended never changes'); END;
  CREATE TRIGGER rounds_never_go BEFORE DELETE ON rounds
    BEGIN SELECT raise(ABORT, 'rounds is append-only'); END;`;

const sweepVoids = `
  -- A void of a sweep or of its market \`condition_id\`, or the excuse of its run by \`agent\`. The newest row of each decides.
  CREATE TABLE sweep_voids (
    id INTEGER PRIMARY KEY,
    date TEXT NOT NULL REFERENCES seals,
    agent TEXT,
    condition_id TEXT REFERENCES swept_markets CHECK (agent IS NULL OR condition_id IS NULL),
    is_reversal INTEGER NOT NULL,
    reason TEXT NOT NULL,
    at_ms INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX voids_by_sweep ON sweep_voids (date);
  ${appendOnly("sweep_voids")}`;

const results = `
  -- Every result that a market has had. A second row corrects the first, and \`markets\` holds a copy of the newest.
  CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    condition_id TEXT NOT NULL REFERENCES markets,
    -- Any state but 'resolved' and 'void' means that the venue took the result back.
    state TEXT NOT NULL,
    result TEXT,
    recorded_at_ms INTEGER
  ) STRICT;
  CREATE INDEX results_by_market ON results (condition_id);
  CREATE INDEX results_by_time ON results (coalesce(recorded_at_ms, result ->> 'resolvedAtMs'));
  INSERT INTO results (condition_id, state, result)
    SELECT condition_id, state, result FROM markets WHERE state IN ('resolved', 'void') ORDER BY rowid;
  DROP TRIGGER results_never_change;
  ${appendOnly("results")}

  CREATE TRIGGER markets_follow_results AFTER INSERT ON results
    BEGIN UPDATE markets SET state = new.state, result = new.result WHERE condition_id = new.condition_id; END;
  CREATE TRIGGER markets_settle_by_results BEFORE UPDATE ON markets
    WHEN (old.state IN ('resolved', 'void') OR new.state IN ('resolved', 'void')) AND (new.state, new.result) IS NOT
      (SELECT state, result FROM results WHERE condition_id = new.condition_id ORDER BY id DESC LIMIT 1)
    BEGIN SELECT raise(ABORT, 'a result never changes: append a correction'); END;`;

const outbox = `
  -- Side effects that are owed. A row goes when its effect has happened.
  CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    payload TEXT NOT NULL,
    created_at_ms INTEGER NOT NULL,
    due_at_ms INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    last_error TEXT
  ) STRICT;
  INSERT INTO outbox SELECT *, NULL FROM errands;
  DROP TABLE errands;`;

// Format 1 kept in memory which use of the venue had failed, so an open outage starts with a check.
const venueFaults = `
  INSERT INTO facts SELECT 'venueFaults', '["check"]' FROM incidents WHERE subject = 'venue' AND closed_at_ms IS NULL;`;

// Only a home that has played has anything to correct. A rehearsal dates its changelog by its own clock.
const corrections = `
  INSERT INTO facts SELECT 'correctedOn', json_quote(coalesce(
    (SELECT date(value / 1000, 'unixepoch') FROM facts WHERE name = 'rehearsalClockMs'), date('now'))) FROM rule_books;
  INSERT INTO changelog (date, change, reason)
    SELECT value ->> '$', column1, '${correctionReason}' FROM facts, (VALUES
      ('Scoring, for the whole record: forecasters rank by rank_score, so that skipping a market gains nothing; a ' ||
        'confirmed verdict needs 14 sweeps, and allows for a day''s forecasts moving together; contestants are ' ||
        'compared in pairs; an agent that bet in under 80% of its rounds is unranked.'),
      ('Play, from this day on: a run that a stall of the engine or a shortage of CPU may have spoiled is lost to ' ||
        'infrastructure; an answer is read from any of the agent''s messages, and its labels across typography; a market needs a real price; a ' ||
        'game closes at its start; a question names its event; a result is checked again for three days; a round ' ||
        'on a market that had already resolved is void; the operator may void a sweep.')
    ) WHERE name = 'correctedOn';`;

// `enterPast` writes the lines of what came before.
const ledger = `
  CREATE TABLE ledger (
    seq INTEGER PRIMARY KEY,
    month TEXT NOT NULL,
    type TEXT NOT NULL,
    at_ms INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX ledger_by_time ON ledger (at_ms);
  CREATE INDEX ends_of_play ON ledger (seq) WHERE type IN ('seal', 'round-ended');
  ${appendOnly("ledger")}

  CREATE TABLE round_salts (round_id INTEGER PRIMARY KEY REFERENCES rounds, salt TEXT NOT NULL) STRICT;
  ${appendOnly("round_salts")}

  CREATE TABLE stamps (
    authority TEXT NOT NULL,
    seq INTEGER NOT NULL REFERENCES ledger DEFERRABLE INITIALLY DEFERRED,
    time_ms INTEGER NOT NULL,
    reply BLOB NOT NULL,
    UNIQUE (authority, seq)
  ) STRICT;
  ${appendOnly("stamps")}

  -- The published file of a run that was taken back from an export, deflated.
  CREATE TABLE recovered_transcripts (run_id INTEGER PRIMARY KEY REFERENCES runs, text BLOB NOT NULL) STRICT;
  ${appendOnly("recovered_transcripts")}`;

/** Every table that an export reads, but for `facts`, and for transcripts, which end before their runs do. */
const exportedTables = `audit changelog contestants duels fills incidents ledger markets orders other_usage publications
  recovered_transcripts results round_salts round_voids rounds rule_books runs seals stamps sweep_voids sweeps
  swept_markets`.split(/\s+/);

const revisionTriggers = exportedTables.flatMap((table) =>
  ["insert", "update", "delete"].map(
    (event) => `CREATE TRIGGER ${table}_${event}_revises AFTER ${event} ON ${table}
    BEGIN UPDATE revision SET token = hex(randomblob(16)); END;`,
  ),
);

const revision = `
  -- Changes whenever the record does. It is random, since a restored backup would repeat a counter's values.
  CREATE TABLE revision (token TEXT NOT NULL) STRICT;
  INSERT INTO revision VALUES (hex(randomblob(16)));
  ${revisionTriggers.join("\n")}`;

export const second: string = [
  runsAndUsage,
  ruleBooks,
  roundVoids,
  sweepVoids,
  results,
  outbox,
  venueFaults,
  corrections,
  ledger,
  revision,
].join("\n");
