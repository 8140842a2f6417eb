import type { Candidate } from "../../../contract/answers.js";
import { baselineStrategies } from "../../../contract/contestant.js";
import { Refusal } from "../../../contract/failure.js";
import type { Actions } from "../../../contract/operations.js";
import type { ChangelogEntry, Duel } from "../../../contract/records.js";
import type { CodedChange } from "../../../record/codes/change-codes.js";
import { amendmentOf, amendmentsBetween } from "../../../record/rules/amendments.js";
import { rulesAreFrozen } from "../../../record/rules/seasons.js";
import { contestantNamed } from "../../../text/nearest.js";
import { oneLine } from "../../../text/trim.js";
import { findMarket, judgeMarkets } from "../../play/markets/candidates.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import { configuredRuleBook, configuredSeasonChange, pendingSeasonsOf, ruleBookOf } from "../../store/home-reader.js";
import { requestPublication } from "../../store/request-publication.js";
import { withdraw } from "./withdraw.js";

const maxReasonChars = 500;
/** A model id goes on a CLI's command line, so it may not look like an option. */
const modelId = /^[A-Za-z0-9][\w.:/@[\]-]{0,99}$/;

type RecordActions = Pick<Actions, "veto" | "unveto" | "queueDuel" | "amend" | "withdraw">;

/** The operator's changes to the record. Each is one commit, with its line in the audit log. */
export function recordActions(context: SchedulerContext): RecordActions {
  return {
    veto: async ({ market, reason }) => changeVeto(context, "veto", market, checkedReason(reason)),
    unveto: async ({ market, reason }) => changeVeto(context, "unveto", market, checkedReason(reason)),
    queueDuel: async ({ agent, against }) => queueDuel(context, agent, against),
    amend: async ({ reason }) => amend(context, checkedReason(reason)),
    withdraw: async ({ run, reason }) => withdraw(context, run, checkedReason(reason)),
  };
}

async function changeVeto(
  context: SchedulerContext,
  action: "veto" | "unveto",
  name: string,
  reason: string,
): Promise<Candidate> {
  const listed = await context.feed.listed();
  const market = findMarket(context.store, listed, name);
  const { markets, rounds } = context.store;
  const isVetoed = markets.thatWere("vetoed", [market]).size > 0;
  if (action === "unveto" && !isVetoed) throw new Refusal(`Market ${market.id} is not vetoed.`);
  if (action === "veto" && isVetoed) throw new Refusal(`Market ${market.id} is already vetoed.`);
  const round = rounds.onMarket(market.conditionId);
  if (action === "veto" && round && !round.void)
    throw new Refusal(`Market ${market.id} has had round ${round.id}. Void that round instead.`);
  context.commit(() => {
    markets[action](market.conditionId, context.clock.nowMs());
    if (action === "veto") context.store.marketStories.keepVetoed(market);
    context.audit("operator", action, `market ${market.id}`, reason);
  });
  return judgeMarkets(context, [market], listed)[0] as Candidate;
}

function queueDuel(context: SchedulerContext, typed: string, oldModel: string): Duel {
  reloadOrRefuse(context);
  const { store } = context;
  const contestant = contestantNamed(typed, context.setup.config.contestants);
  const agent = contestant.key;
  if (!modelId.test(oldModel)) throw new Refusal("That is not a model id. Give it as the contestant's CLI takes it.");
  if (contestant.cli === "baseline" && !baselineStrategies.some((strategy) => strategy === oldModel)) {
    throw new Refusal(`A baseline's model is one of: ${baselineStrategies.join(", ")}.`);
  }
  if (oldModel === contestant.model)
    throw new Refusal(`${contestant.name} already runs ${oldModel}. Name another model.`);
  if (store.duels.on(null).some((duel) => duel.agent === agent && duel.oldModel === oldModel)) {
    throw new Refusal("That duel is already waiting for the next sweep.");
  }
  return context.commit(() => {
    context.audit("operator", "duel", `${agent}: ${contestant.model} against ${oldModel}`);
    return store.duels.queue({ agent, name: contestant.name, oldModel, newModel: contestant.model });
  });
}

function amend(context: SchedulerContext, reason: string): ChangelogEntry {
  reloadOrRefuse(context);
  const { store, clock } = context;
  if (!store.ruleBooks.inForce()) {
    throw new Refusal("Nothing has been played yet, so the configuration's rules are in force without an amendment.");
  }
  const [inForce, proposed, nowMs] = [ruleBookOf(context), configuredRuleBook(context), clock.nowMs()];
  const seasonNotes = pendingSeasonsOf(context)
    .map((note) => ` As for ${note}.`)
    .join("");
  if (rulesAreFrozen(inForce.seasons, nowMs)) {
    throw new Refusal(
      `The rules have been frozen since Season 2 began on ${inForce.seasons[1]}. New rules need a new home.${seasonNotes}`,
    );
  }
  const changesRules = amendmentsBetween(inForce, proposed).length > 0;
  const beginsSeason = configuredSeasonChange(context, nowMs) === "amendment";
  if (!changesRules && !beginsSeason)
    throw new Refusal(`There is nothing to amend.${seasonNotes || " Change [rules] in pitboss.toml first."}`);
  const enter = (coded: CodedChange): ChangelogEntry => {
    const entry = store.history.logChange(coded, nowMs);
    context.audit("operator", "amend", entry.change, reason);
    return entry;
  };
  return context.commit(() => {
    const entries: ChangelogEntry[] = [];
    // The rules come first, since the season may freeze them.
    if (changesRules) {
      store.ruleBooks.add({ ...proposed, seasons: inForce.seasons }, nowMs);
      entries.push(enter({ code: "rules_amended", params: { ...amendmentOf(inForce, proposed), reason } }));
    }
    if (beginsSeason) {
      store.ruleBooks.reviseSeasons(proposed, nowMs);
      entries.push(enter({ code: "seasons_changed", params: { dates: proposed.seasons, reason } }));
    }
    requestPublication(context);
    return { ...(entries[0] as ChangelogEntry), change: entries.map(({ change }) => change).join(" ") };
  });
}

function reloadOrRefuse(context: SchedulerContext): void {
  const problem = context.reloader.reload();
  if (problem) throw new Refusal(problem);
}

export function checkedReason(text: string): string {
  const reason = oneLine(text);
  if (reason === "") throw new Refusal("Give a reason. It goes in the public audit log.");
  if (reason.length > maxReasonChars) throw new Refusal(`A reason has at most ${maxReasonChars} characters.`);
  return reason;
}
