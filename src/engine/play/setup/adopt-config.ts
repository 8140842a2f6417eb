import { isDeepStrictEqual } from "node:util";
import type { RosterEntry } from "../../../contract/contestant.js";
import { Refusal } from "../../../contract/failure.js";
import { dateOf, dayMs } from "../../../contract/units.js";
import type { CodedChange } from "../../../record/codes/change-codes.js";
import { rosterChanges } from "../../../record/rules/roster-changes.js";
import { reviseSeasons } from "../../../record/rules/seasons.js";
import type { Config } from "../../config/config.js";
import { configuredRoster, configuredRuleBook, lastPlayMs, ruleBookOf } from "../../store/home-reader.js";
import { closeIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";
import { forgetDeparted } from "../health/dead-agents.js";
import { adoptAuthorities } from "../outbox/stamp-requests.js";
import type { ServiceContext } from "../service-context.js";

/** Results are found by the venue's own ids, and a rehearsal must never mix with the real record. */
export function refuseAnotherVenue(store: Store, { venue }: Config): void {
  const played = store.facts.get("venueKind");
  if (played === null || played === venue.kind) return;
  throw new Refusal(`This home has played on ${played}, so venue.kind cannot become ${venue.kind}. Use a new home.`);
}

/** Stores the configuration's changes that need no amendment: the roster, and seasons that have not begun. */
export function adoptConfig(context: ServiceContext): void {
  adoptRoster(context);
  adoptSeasons(context);
  closeIncident(context, "configuration");
  adoptAuthorities(context);
}

/**
 * Call it in the commit that starts a play, so that the ledger has the roster and the rules before it. A home's first
 * play copies the rules into the store, and from then on only `amend` changes them.
 */
export function recordTermsOfPlay(context: ServiceContext): void {
  const { facts, ruleBooks } = context.store;
  adoptRoster(context);
  if (ruleBooks.inForce()) return;
  facts.set("venueKind", context.setup.config.venue.kind);
  ruleBooks.add(ruleBookOf(context), context.clock.nowMs());
  facts.set("sweepsAccountedThrough", dateOf(context.clock.nowMs() - dayMs));
}

function adoptRoster(context: ServiceContext): void {
  const { store } = context;
  const before = store.roster.current();
  const after = configuredRoster(context.setup.config);
  if (isDeepStrictEqual(before, after)) return;
  context.commit(() => {
    store.roster.replace(after, context.clock.nowMs());
    forgetDeparted(context, after);
    if (!store.ruleBooks.inForce()) return;
    for (const change of rosterChanges(before, after)) logChange(context, "roster", change);
    for (const key of new Set([...before, ...after].map((entry) => entry.key))) {
      const [was, is] = [before, after].map((roster) => roster.find((entry) => entry.key === key));
      if (was?.model !== is?.model || was?.cli !== is?.cli) requeueDuels(context, key, was, is);
    }
  });
}

/** Queues a duel between a new model and the one that last played, if the same CLI can run both. */
function requeueDuels({ store }: ServiceContext, key: string, was?: RosterEntry, is?: RosterEntry): void {
  const waiting = store.duels.on(null).filter((duel) => duel.agent === key);
  for (const duel of waiting) store.duels.withdraw(duel.id);
  if (!was || !is || was.cli !== is.cli || is.cli === "command") return;
  const oldModels = waiting.length > 0 ? waiting.map((duel) => duel.oldModel) : [was.model];
  for (const oldModel of oldModels.filter((model) => model !== is.model)) {
    store.duels.queue({ agent: key, name: is.name, oldModel, newModel: is.model });
  }
}

function adoptSeasons(context: ServiceContext): void {
  const { store, clock } = context;
  if (!store.ruleBooks.inForce()) return;
  const inForce = ruleBookOf(context);
  const seasons = reviseSeasons(
    inForce.seasons,
    configuredRuleBook(context).seasons,
    clock.nowMs(),
    lastPlayMs(context),
  );
  if (isDeepStrictEqual(seasons, inForce.seasons)) return;
  context.commit(() => {
    store.ruleBooks.reviseSeasons({ ...inForce, seasons }, clock.nowMs());
    logChange(context, "seasons", { code: "seasons_changed", params: { dates: seasons } });
  });
}

function logChange(context: ServiceContext, action: string, coded: CodedChange): void {
  const { change } = context.store.history.logChange(coded, context.clock.nowMs());
  context.audit("operator", action, change);
}
