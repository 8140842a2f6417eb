import { isDeepStrictEqual } from "node:util";
import type { RosterEntry } from "../../../contract/contestant.js";
import { rosterChanges } from "../../../record/rules/roster-changes.js";
import { configuredRoster } from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";
import { forgetDeparted } from "../health/dead-agents.js";
import type { ServiceContext } from "../service-context.js";
import { logChange } from "./log-change.js";

/**
 * Stores the configuration's roster but for its new models, so that a slip mended before the next play leaves no public
 * trace. That play logs a new model and queues its duel, even if the model has failed its self-check and sits out.
 */
export function adoptRosterBetweenPlays(context: ServiceContext): void {
  const { store, setup } = context;
  const [before, configured] = [store.roster.current(), configuredRoster(setup.config)];
  const after = store.ruleBooks.inForce() ? withoutNewModels(before, configured) : configured;
  // A roster is never empty, so the last to leave wait for their successors.
  if (after.length > 0) replaceRoster(context, after);
  for (const duel of store.duels.on(null))
    if (!configured.some(({ key }) => key === duel.agent)) store.duels.withdraw(duel.id);
}

/** Call it in the commit that starts a play. */
export function adoptRosterForPlay(context: ServiceContext): void {
  const { store, setup } = context;
  const before = store.ruleBooks.inForce() ? store.roster.current() : [];
  const after = configuredRoster(setup.config);
  for (const entry of after)
    requeueDuels(
      store,
      entry,
      before.find(({ key }) => key === entry.key),
    );
  replaceRoster(context, after);
}

function withoutNewModels(before: RosterEntry[], configured: RosterEntry[]): RosterEntry[] {
  return configured.flatMap((entry) => {
    const was = before.find(({ key }) => key === entry.key);
    if (!was) return [];
    return was.model === entry.model && was.cli === entry.cli
      ? entry
      : { ...was, name: entry.name, color: entry.color };
  });
}

function replaceRoster(context: ServiceContext, after: RosterEntry[]): void {
  const { store } = context;
  const before = store.roster.current();
  if (isDeepStrictEqual(before, after)) return;
  context.commit(() => {
    store.roster.replace(after, context.clock.nowMs());
    forgetDeparted(context, after);
    if (store.ruleBooks.inForce())
      for (const change of rosterChanges(before, after)) logChange(context, "roster", change);
  });
}

/** Queues a duel between a new model and the one that it replaces, if the same CLI can run both. */
function requeueDuels({ duels }: Store, is: RosterEntry, was: RosterEntry | undefined): void {
  const waiting = duels.on(null).filter((duel) => duel.agent === is.key);
  const outdated = waiting.filter((duel) => duel.newModel !== is.model);
  for (const duel of outdated) duels.withdraw(duel.id);
  if (was?.cli !== is.cli || is.cli === "command") return;
  const needless = [is.model, ...waiting.filter((duel) => !outdated.includes(duel)).map((duel) => duel.oldModel)];
  const oldModels = outdated.length > 0 ? outdated.map((duel) => duel.oldModel) : [was.model];
  for (const oldModel of oldModels.filter((model) => !needless.includes(model)))
    duels.queue({ agent: is.key, name: is.name, oldModel, newModel: is.model });
}
