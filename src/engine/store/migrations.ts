import { appendOnly } from "./append-only.js";
import { second } from "./second-migration.js";
import { third } from "./third-migration.js";

const first = `
  CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- A null position marks one who has left.
  CREATE TABLE contestants (key TEXT NOT NULL UNIQUE, entry TEXT NOT NULL, position INTEGER) STRICT;

  -- Each market of a round or a sweep, and how it ended.
  CREATE TABLE markets (
    condition_id TEXT PRIMARY KEY,
    state TEXT NOT NULL CHECK (state IN ('open', 'waiting', 'disputed', 'overdue', 'resolved', 'void')),
    result TEXT CHECK ((result IS NOT NULL) = (state = 'resolved'))
  ) STRICT;
  CREATE INDEX unsettled_markets ON markets (condition_id) WHERE state NOT IN ('resolved', 'void');
  CREATE TRIGGER results_never_change BEFORE UPDATE ON markets WHEN old.state IN ('resolved', 'void')
    BEGIN SELECT raise(ABORT, 'a settled market never changes'); END;

  CREATE TABLE vetoes (condition_id TEXT PRIMARY KEY) STRICT;

  CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    condition_id TEXT NOT NULL UNIQUE REFERENCES markets,
    kind TEXT NOT NULL CHECK (kind IN ('regular', 'summoned', 'high-stakes')),
    season TEXT,
    category TEXT NOT NULL,
    event TEXT NOT NULL,
    stake_micros INTEGER NOT NULL,
    swept_before INTEGER NOT NULL,
    started_at_ms INTEGER NOT NULL,
    ended_at_ms INTEGER,
    void_cause TEXT,
    void_reason TEXT,
    voided_at_ms INTEGER,
    -- It was voided while it ran, so not every agent had its full chance.
    cut_short INTEGER NOT NULL DEFAULT 0,
    listing TEXT NOT NULL
  ) STRICT;
  CREATE INDEX rounds_by_start ON rounds (started_at_ms);
  CREATE INDEX rounds_by_end ON rounds (ended_at_ms);

  CREATE TABLE sweeps (date TEXT PRIMARY KEY, season TEXT, started_at_ms INTEGER NOT NULL, ended_at_ms INTEGER) STRICT;
  CREATE TABLE swept_markets (
    condition_id TEXT PRIMARY KEY REFERENCES markets,
    date TEXT NOT NULL REFERENCES sweeps ON DELETE CASCADE,
    position INTEGER NOT NULL,
    listing TEXT NOT NULL,
    UNIQUE (date, position)
  ) STRICT;

  CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    round_id INTEGER REFERENCES rounds,
    sweep_date TEXT REFERENCES sweeps ON DELETE CASCADE,
    agent TEXT NOT NULL,
    name TEXT NOT NULL,
    requested_model TEXT NOT NULL,
    reported_model TEXT,
    model_switched INTEGER NOT NULL DEFAULT 0,
    cli_version TEXT,
    input_tokens INTEGER,
    output_tokens INTEGER,
    cost_usd REAL,
    failure TEXT,
    -- Null while it runs.
    exit TEXT CHECK (exit IN ('done', 'timeout', 'crash', 'infra')),
    answers TEXT,
    CHECK ((round_id IS NULL) <> (sweep_date IS NULL)),
    UNIQUE (round_id, agent),
    UNIQUE (sweep_date, agent)
  ) STRICT;
  CREATE INDEX runs_by_agent ON runs (agent, round_id);
  CREATE TRIGGER ended_runs_never_change BEFORE UPDATE ON runs WHEN old.exit IS NOT NULL
    BEGIN SELECT raise(ABORT, 'a run that has ended never changes'); END;

  CREATE TABLE prompts (run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE, text TEXT NOT NULL) STRICT;
  -- Each part is a deflated JSON array of events.
  CREATE TABLE output_parts (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    events BLOB NOT NULL
  ) STRICT;
  CREATE INDEX output_by_run ON output_parts (run_id);

  -- A live order is written here before it is sent.
  CREATE TABLE orders (
    key TEXT PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs,
    state TEXT NOT NULL CHECK (state IN ('in-doubt', 'filled', 'empty', 'failed')),
    intent TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX one_order_a_run ON orders (run_id) WHERE state IN ('in-doubt', 'filled');
  CREATE INDEX orders_in_doubt ON orders (key) WHERE state = 'in-doubt';
  CREATE TABLE fills (run_id INTEGER PRIMARY KEY REFERENCES runs, bet TEXT NOT NULL) STRICT;
  ${appendOnly("fills")}

  CREATE TABLE seals (
    date TEXT PRIMARY KEY REFERENCES sweeps,
    sha256 TEXT NOT NULL,
    previous_sha256 TEXT,
    forecasts INTEGER NOT NULL,
    sealed_at_ms INTEGER NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
  ${appendOnly("seals")}
  CREATE TABLE publications (date TEXT PRIMARY KEY REFERENCES seals, published_at_ms INTEGER NOT NULL) STRICT;
  ${appendOnly("publications")}

  CREATE TABLE duels (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    agent TEXT NOT NULL,
    name TEXT NOT NULL,
    old_model TEXT NOT NULL,
    new_model TEXT NOT NULL,
    date TEXT REFERENCES sweeps ON DELETE SET NULL
  ) STRICT;

  CREATE TABLE incidents (
    id INTEGER PRIMARY KEY,
    -- What it is about. A subject has one open incident, however often it fails.
    subject TEXT NOT NULL,
    cause TEXT NOT NULL,
    title TEXT NOT NULL,
    what TEXT NOT NULL,
    fix TEXT NOT NULL,
    evidence TEXT,
    round_id INTEGER REFERENCES rounds,
    opened_at_ms INTEGER NOT NULL,
    closed_at_ms INTEGER
  ) STRICT;
  CREATE INDEX incidents_by_subject ON incidents (subject);
  CREATE UNIQUE INDEX open_incidents ON incidents (subject) WHERE closed_at_ms IS NULL;

  CREATE TABLE audit (
    id INTEGER PRIMARY KEY,
    at_ms INTEGER NOT NULL,
    actor TEXT NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT
  ) STRICT;
  ${appendOnly("audit")}

  CREATE TABLE changelog (id INTEGER PRIMARY KEY, date TEXT NOT NULL, change TEXT NOT NULL, reason TEXT) STRICT;
  ${appendOnly("changelog")}

  CREATE TABLE self_check_turns (agent TEXT NOT NULL, input_tokens INTEGER, output_tokens INTEGER, cost_usd REAL) STRICT;

  -- Side effects that are owed. A row goes when its effect has happened.
  CREATE TABLE errands (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL CHECK (kind IN ('publish', 'alert', 'redeem')),
    payload TEXT NOT NULL,
    created_at_ms INTEGER NOT NULL,
    due_at_ms INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0
  ) STRICT;
`;

/** A store's `user_version` is how many of these it has had. A released one is never edited. */
export const migrations: string[] = [first, second, third];
