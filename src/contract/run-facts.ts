/** What a run finds out about itself. The store keeps these together, and `record/facts/run.ts` publishes them. */
export interface RunFacts {
  reportedModel: string | null;
  /** Another model answered. A harmless spelling does not count. */
  modelSwitched: boolean;
  cliVersion: string | null;
}

/** The facts of a run that reported none, or that is older than the fact. */
export const unknownFacts: RunFacts = { reportedModel: null, modelSwitched: false, cliVersion: null };

export function runFactsOf(run: RunFacts): RunFacts {
  const fields = Object.keys(unknownFacts) as (keyof RunFacts)[];
  return { ...unknownFacts, ...Object.fromEntries(fields.map((field) => [field, run[field]])) };
}
