// From store format 2 to 3.

const runFacts = `
  -- A JSON object with the run's further public facts, so that a new one needs no migration.
  ALTER TABLE runs ADD COLUMN facts TEXT;`;

export const third: string = [runFacts].join("\n");
