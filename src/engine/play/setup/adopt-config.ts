import { Refusal } from "../../../contract/failure.js";
import { dateOf, dayMs } from "../../../contract/units.js";
import type { Config } from "../../config/config.js";
import { configuredRuleBook, configuredSeasonChange, ruleBookOf } from "../../store/home-reader.js";
import { closeIncident } from "../../store/report-incidents.js";
import type { Store } from "../../store/store.js";
import { adoptAuthorities } from "../outbox/stamp-requests.js";
import type { ServiceContext } from "../service-context.js";
import { adoptRosterBetweenPlays, adoptRosterForPlay } from "./adopt-roster.js";
import { logChange } from "./log-change.js";

/** Results are found by the venue's own ids, and a rehearsal must never mix with the real record. */
export function refuseAnotherVenue(store: Store, { venue }: Config): void {
  const played = store.facts.get("venueKind");
  if (played === null || played === venue.kind) return;
  throw new Refusal(`This home has played on ${played}, so venue.kind cannot become ${venue.kind}. Use a new home.`);
}

/** Stores the configuration's changes that need no amendment: the roster, and seasons that have not begun. */
export function adoptConfig(context: ServiceContext): void {
  adoptRosterBetweenPlays(context);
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
  adoptRosterForPlay(context);
  if (ruleBooks.inForce()) return;
  facts.set("venueKind", context.setup.config.venue.kind);
  ruleBooks.add(ruleBookOf(context), context.clock.nowMs());
  facts.set("sweepsAccountedThrough", dateOf(context.clock.nowMs() - dayMs));
}

function adoptSeasons(context: ServiceContext): void {
  const { store, clock } = context;
  // One reading of the clock, so that midnight cannot fall between the judgement and the ledger's line.
  const nowMs = clock.nowMs();
  if (configuredSeasonChange(context, nowMs) !== "free") return;
  const { seasons } = configuredRuleBook(context);
  context.commit(() => {
    store.ruleBooks.reviseSeasons({ ...ruleBookOf(context), seasons }, nowMs);
    logChange(context, "seasons", { code: "seasons_changed", params: { dates: seasons } });
  });
}
