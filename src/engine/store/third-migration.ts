// From store format 2 to 3.

const runFacts = `
  -- What a run's CLI said of itself, as a JSON object, so that a new fact needs no migration.
  ALTER TABLE runs ADD COLUMN facts TEXT NOT NULL DEFAULT '{}';
  DROP TRIGGER ended_runs_never_change;
  UPDATE runs SET facts = json_object('reportedModel', reported_model, 'cliVersion', cli_version,
    'modelSwitched', json(iif(model_switched, 'true', 'false')));
  ALTER TABLE runs DROP COLUMN reported_model;
  ALTER TABLE runs DROP COLUMN model_switched;
  ALTER TABLE runs DROP COLUMN cli_version;
  CREATE TRIGGER ended_runs_never_change BEFORE UPDATE ON runs WHEN old.exit IS NOT NULL
    BEGIN SELECT raise(ABORT, 'a run that has ended never changes'); END;`;

/** Each write that can change a sweep, apart from those that only come with a new one. */
const sweepWrites = [
  "INSERT ON sweeps",
  "UPDATE ON sweeps",
  "DELETE ON sweeps",
  "INSERT ON seals",
  "INSERT ON publications",
  "INSERT ON sweep_voids",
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

const ledgerMonths = "CREATE INDEX ledger_by_month ON ledger (month);";

const reviews = `
  CREATE TABLE reviews (
    run_id INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    allowance_ms INTEGER NOT NULL,
    -- Null once the operator has let the run stand.
    until_ms INTEGER,
    passed_turn TEXT
  ) STRICT;`;

const homeFacts = `
  DELETE FROM facts WHERE name = 'configured';

  -- Release 0.1.0 kept a replay file's path as absolute. One inside the home becomes relative, so that the home can move.
  UPDATE facts SET value = json_set(value, '$.marketsFile', substr(value ->> 'marketsFile', length(dir) + 1))
    FROM (SELECT rtrim(file, replace(file, '/', '')) AS dir FROM pragma_database_list WHERE name = 'main')
    WHERE name = 'rehearsal' AND dir <> '' AND instr(value ->> 'marketsFile', dir) = 1;`;

export const third: string = [runFacts, sweepsRevision, ledgerMonths, reviews, homeFacts].join("\n");
