/** What a line of the ledger is about: an entry's subject, a sweep's date, a condition id, or `round N`. */
export const lineTopic =
  "coalesce(text ->> 'subject', text ->> 'date', text ->> 'condition_id', 'round ' || (text ->> 'round_id'))";

/** The part of the third migration that a market's story is read from. None of it is published. */
export const marketStoryTables = `
  CREATE INDEX ledger_by_topic ON ledger (${lineTopic}) WHERE json_valid(text);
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
