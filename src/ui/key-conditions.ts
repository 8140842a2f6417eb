// What the table of keys asks of a session, to tell whether a key applies and what it would act on.

import type { Warning } from "../contract/notices.js";
import { dateOf } from "../contract/units.js";
import type { Tab } from "./pages/page.js";
import type { Session } from "./session.js";

export const pageKind = (session: Session): string | undefined => session.view.page?.kind;
export const isText = (session: Session): boolean => pageKind(session) === "document";
export const hasFolds = (session: Session): boolean => isText(session) && session.view.document.hasFolds;
export const onTab = (session: Session, tab: Tab): boolean => session.view.route.name === tab;
/** The first screen, where the views that have no tab are announced. */
export const onOverview = (session: Session): boolean => onTab(session, "Live") && pageKind(session) === "list";
export const filterFails = (session: Session): boolean =>
  pageKind(session) === "list" && session.view.term !== "" && session.view.list.isEmpty;

/** The market that the selection names, unless a market's page is already open. */
export function namedMarket({ target, view }: Session): string | undefined {
  return view.route.name === "market" ? undefined : (target.marketPage ?? target.market?.conditionId);
}

/** Incidents has a row for each warning. Elsewhere the key takes the most urgent. */
export function warningAtHand(session: Session): Warning | undefined {
  if (onTab(session, "Incidents")) return session.target.warning;
  return session.status?.warnings.find(({ review, acknowledged }) => !review && !acknowledged);
}

export function maySweep({ status }: Session): boolean {
  return status !== null && status.runningSweep === null && status.lastSeal?.date !== dateOf(status.nowMs);
}
