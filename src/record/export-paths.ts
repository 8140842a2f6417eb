// Every path that an export owns, relative to its folder.
export const paths = {
  attributes: "data/.gitattributes",
  audit: "data/audit.json",
  bets: "data/bets.csv",
  incidents: "data/incidents.json",
  leaderboard: "data/leaderboard.json",
  ledger: "data/ledger.json",
  methodology: "data/methodology.json",
  metrics: "data/metrics.json",
  reports: "data/reports.json",
  rounds: "data/rounds.json",
  sealList: "data/sealed.json",
};

export const sealedDir = "data/forecasts";
export const resultsDir = "data/results";
export const ledgerDir = "data/ledger";
export const transcriptsDir = "transcripts";

export function ledgerPath(month: string): string {
  return `${ledgerDir}/${month}.jsonl`;
}

/** The month of a file in `ledgerDir`, or null if its name is not a month. */
export function monthOfFile(fileName: string): string | null {
  return /^(\d{4}-\d\d)\.jsonl$/.exec(fileName)?.[1] ?? null;
}

export function stampPath({ seq, authority }: { seq: number; authority: string }): string {
  return `data/stamps/${seq}-${authority}.tsr`;
}

export function sealedPath(date: string): string {
  return `${sealedDir}/${date}.json`;
}

/** The date of a file in `sealedDir` or `resultsDir`, or null if its name is not a date. */
export function dateOfFile(fileName: string): string | null {
  return /^(\d{4}-\d\d-\d\d)\.json$/.exec(fileName)?.[1] ?? null;
}

export function resultsPath(date: string): string {
  return `${resultsDir}/${date}.json`;
}

export function schemaPath(name: string): string {
  return `data/schemas/${name}.schema.json`;
}

export function roundTranscriptPath(roundId: number, agent: string): string {
  return `${transcriptsDir}/${roundId}/${transcriptNameOf(agent)}`;
}

export function sweepTranscriptPath(date: string, agent: string): string {
  return `${transcriptsDir}/sweep/${date}/${transcriptNameOf(agent)}`;
}

/** A key from an untrusted export may hold half of a surrogate pair, on which the encoding would throw. */
function transcriptNameOf(agent: string): string {
  return `${encodeURIComponent(agent.replace(/\p{Cs}/gu, "\ufffd"))}.txt`;
}
