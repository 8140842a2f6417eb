// The lines above and below every view.

import type { Status } from "../contract/status.js";
import { dateOf } from "../contract/units.js";
import { type Need, needsOf } from "../text/digest.js";
import { formatCount, formatDuration, formatStopwatch, formatTime, formatUtc } from "../text/format.js";
import { phrases } from "../text/phrases.js";
import { systemctlWords } from "../text/service.js";
import { seasonWords, selfCheckWord, slotsWords } from "../text/status.js";
import { type Hint, hintWorths } from "./key-binding.js";
import { activeBindings } from "./keys.js";
import { firstThatFits, spread, wrap } from "./layout/fit.js";
import {
  accent,
  bad,
  badge,
  dim,
  good,
  joined,
  type Line,
  lineWidth,
  plain,
  type Span,
  spaces,
  strong,
  warn,
} from "./layout/line.js";
import { tabs } from "./pages/page.js";
import { needsLabel, reviewPrompt } from "./pages/record-spans.js";
import type { Session } from "./session.js";

const modeTones = { rehearsal: accent, paper: good, live: bad };

export function statusLine(status: Status, nowMs: number, width: number): Line {
  const { mode, venue, season, nextSweep, runningSweep, selfCheck } = status;
  const needs = needsOf(status);
  const isWell = needs.length === 0 && selfCheck?.ok !== false;
  // Green says that all is well, so nothing here is green while something needs the operator.
  const modeTone = mode === "paper" && !isWell ? plain : modeTones[mode];
  const wording = (long: boolean, dated: boolean): Line => {
    const untilMs = (nextSweep.atMs ?? 0) - nowMs;
    const until = long && !status.clockSkips ? formatStopwatch(untilMs) : formatDuration(untilMs);
    const due = nextSweep.atMs === null ? "sweep on hold" : untilMs > 0 ? `sweep in ${until}` : "sweep due";
    const checkedTone = selfCheck?.ok ? good : bad;
    const health =
      needs.length > 0 && selfCheck?.ok !== false
        ? [needsLabel(needs)]
        : [dim(long ? "self-check " : "check "), (selfCheck ? checkedTone : dim)(selfCheckWord(selfCheck))];
    const facts = joined([
      plain(long ? venue : ""),
      plain(seasonWords(season)),
      [dim(dated ? `${dateOf(nowMs)} ` : ""), plain(formatTime(nowMs)), dim(" UTC")],
      [plain(slotsWords(status)), dim(long ? " rounds today" : "")],
      plain(runningSweep ? "sweeping" : due),
      health,
    ]);
    return [strong(long ? "pitboss " : ""), badge(modeTone(mode.toUpperCase())), spaces(1), ...facts];
  };
  return firstThatFits([wording(true, true), wording(true, false), wording(false, true), wording(false, false)], width);
}

export function tabsLine(session: Session, unseenIncidents: number, width: number): Line {
  const count = unseenIncidents > 0 ? ` (${Math.min(unseenIncidents, 99)})` : "";
  const current = tabs.indexOf(session.tab);
  // The current tab's badge brings a space of its own on each side.
  const spaced = (gap: number): Line =>
    tabs.flatMap((tab, index) => {
      const before = spaces((index === 0 ? 1 : gap) - Number(index === current || index === current + 1));
      const ownCount = tab === "Incidents" ? count : "";
      if (index === current) return [before, badge(plain(`${index + 1} ${tab}${ownCount}`))];
      return [before, dim(`${index + 1} `), plain(tab), warn(ownCount)];
    });
  return firstThatFits([spaced(2), spaced(1)], width);
}

/** The alerts under the tabs. They take no rows when there are none. */
export function alertLines(session: Session, status: Status | null, nowMs: number, width: number): Line[] {
  const { banner } = session.options;
  const engine = engineAlert(session, status);
  // The overview lists every need itself, and the engine's alert leaves no room for one.
  const onOverview = session.baseView.route.name === "Live" && session.feed.plays().length === 0;
  const isShownBelow = onOverview || session.baseView.route.name === "review";
  const others = status ? statusAlerts(status, nowMs, !isShownBelow && engine.length === 0) : [];
  const alerts = joined([engine, ...others], spaces(2));
  return [
    ...(alerts.length > 0 ? [alerts] : []),
    ...(banner ? wrap([warn(banner)], width, [warn("! ")]).slice(0, 2) : []),
  ];
}

export function bottomLine(session: Session, width: number): Line {
  const { view, searching, dialog, notice, options } = session;
  if (notice) return [notice];
  const term = searching || view.term ? [accent("/"), plain(view.term), accent(searching ? "█" : "")] : [];
  const right = joined([dim(dialog ? "" : view.viewport.position()), dim(options.readOnly ? "read-only" : "")]);
  const hints = activeBindings(session)
    .map(({ hint }) => hint?.(session))
    .filter((hint): hint is Hint => Boolean(hint));
  const left = (): Line =>
    joined([dialog ? [] : term, ...hints.map(([key, word]) => [accent(key), dim(` ${word}`)])], spaces(2));
  // Among hints of one worth the last goes first, but the way to the help stays to the end.
  const dropOrder = hintWorths.flatMap((worth) =>
    hints.filter(([key, , own = "useful"]) => own === worth && key !== "?").reverse(),
  );
  for (const hint of dropOrder) {
    if (lineWidth([...left(), ...right]) + 2 > width) hints.splice(hints.indexOf(hint), 1);
  }
  return spread(left(), right, width);
}

function engineAlert({ connected }: Session, status: Status | null): Line {
  if (status?.engine === "stopped") {
    const starter = status.service ? `${systemctlWords("start", status.service)}.` : "an engine starts.";
    return alert(bad("ENGINE AWAY"), `This is the stored record, until ${starter}`);
  }
  if (!connected) return alert(bad("ENGINE AWAY"), "Reconnecting…");
  return status?.engine === "stopping" ? alert(warn("STOPPING"), "Live runs finish first.") : [];
}

function statusAlerts(status: Status, nowMs: number, withNeeds: boolean): Line[] {
  const { paused, pause, pendingAmendments } = status;
  const trouble = withNeeds ? firstTroubleOf(status) : undefined;
  const terms = phrases(pause?.untilMs != null && `until ${formatUtc(pause.untilMs)}`, pause?.reason);
  return [
    // The terms give way, so that they never push a need off the line.
    paused ? alert(warn("PAUSED"), trouble ? "" : terms) : [],
    trouble ? alert(needsLabel(needsOf(status)), phrases(trouble.title, reviewPrompt(trouble, nowMs))) : [],
    pendingAmendments.length > 0 ? [warn(`${formatCount(pendingAmendments.length, "rule change")} not in force`)] : [],
  ];
}

/** The newest incident, or else the most urgent need that has no alert of its own. */
function firstTroubleOf(status: Status): Need | undefined {
  const openIncidents = status.openIncidents.toSorted((a, b) => b.id - a.id);
  return needsOf({ ...status, openIncidents, engine: "running", pendingAmendments: [] })[0];
}

function alert(label: Span, text: string): Line {
  return [badge(label), plain(text && ` ${text}`)];
}
