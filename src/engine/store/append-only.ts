/** Triggers that refuse to update or delete a row. Released migrations use this text, so it never changes. */
export const appendOnly = (table: string): string => `
  CREATE TRIGGER ${table}_never_change BEFORE UPDATE ON ${table}
    BEGIN SELECT raise(ABORT, '${table} is append-only'); END;
  CREATE TRIGGER ${table}_never_go BEFORE DELETE ON ${table}
    BEGIN SELECT raise(ABORT, '${table} is append-only'); END;`;
