// The words by which entries name what they are about. `verify` looks for them, so they are part of the format.

export const auditSubjects = {
  round: (roundId: number): string => `round ${roundId}`,
  /** The entry for a part of a sweep ends with this. */
  sweep: (date: string): string => `sweep of ${date}`,
  market: (marketId: string): string => `market ${marketId}`,
};

export const auditActions = {
  round: "round",
  summon: "summoned round",
  highStakes: "high-stakes round",
  sweep: "sweep",
  restart: "restart",
  passOver: "pass over",
  correct: "correct",
  void: "void",
  unvoid: "unvoid",
  /** Its subject is the path of a transcript. */
  withdraw: "withdraw",
};

export const incidentSubjects = {
  round: (roundId: number): string => `round:${roundId}`,
  sweep: (date: string): string => `sweep:${date}`,
  discardedSweep: (date: string): string => `discarded-sweep:${date}`,
  lateSeal: (date: string): string => `late-seal:${date}`,
  endPrices: (date: string): string => `end-prices:${date}`,
  correction: (conditionId: string): string => `correction:${conditionId}`,
  withdrawal: (path: string): string => `withdrawal:${path}`,
  restore: "restore",
  clock: "clock",
  misdatedLines: "misdated-lines",
};

/** The text before the colon of an entry in the changelog. */
export const changeTopics = { contestant: (key: string): string => `Contestant ${key}`, seasons: "Seasons start on" };
