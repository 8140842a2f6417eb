// The one table of keys. Dispatch, the hints, the help, the docs and read-only mode all read it.

import { acknowledgementForm } from "./dialogs/acknowledging.js";
import { amendForm, duelForm, playableKinds, roundForm, sweepForm, vetoForm } from "./dialogs/forms.js";
import { pauseForm, resumeForm } from "./dialogs/pausing.js";
import { failuresOf, retryForm } from "./dialogs/retrying.js";
import { reviewVoidForm, standForm } from "./dialogs/reviewing.js";
import { searchForm } from "./dialogs/searching.js";
import { roundVoidForm, sweepVoidForm } from "./dialogs/voiding.js";
import { withdrawalForm } from "./dialogs/withdrawing.js";
import type { Binding, KeyGroup } from "./key-binding.js";
import {
  filterFails,
  hasFolds,
  isText,
  maySweep,
  namedMarket,
  onOverview,
  onTab,
  pageKind,
  warningAtHand,
} from "./key-conditions.js";
import { glyphsOf } from "./layout/width.js";
import { type Route, type SourcesRoute, tabs } from "./pages/page.js";
import type { Session } from "./session.js";
import type { Motion } from "./viewports/viewport.js";

function moves(
  back: Motion,
  backKeys: string[],
  forward: Motion,
  forwardKeys: string[],
): Pick<Binding, "keys" | "waitsForPage" | "run"> {
  return {
    waitsForPage: true,
    keys: [...backKeys, ...forwardKeys],
    run: (session, key) => session.move(backKeys.includes(key) ? back : forward),
  };
}

function voiding(reverse: boolean): Pick<Binding, "hint" | "when" | "run"> {
  return {
    hint: ({ target }) => {
      const isExcuse = target.sweepPart?.agent !== undefined || target.review?.roundId === null;
      const word = target.market && !target.round && !target.sweepPart ? "veto" : isExcuse ? "excuse" : "void";
      return reverse ? ["u", `un${word}`] : ["v", word];
    },
    when: ({ target: { round, sweepPart, market, review } }) => {
      if (review) return !reverse;
      const play = round ?? sweepPart;
      return play ? play.isVoid === reverse : reverse && market?.reasons.includes("vetoed") === true;
    },
    run: (session) => {
      const { round, sweepPart, market, review } = session.target;
      if (review) session.openDialog(reviewVoidForm(review));
      else if (round) session.openDialog(roundVoidForm(round.id, reverse));
      else if (sweepPart) session.openDialog(sweepVoidForm(sweepPart, reverse));
      else if (market) session.openDialog(vetoForm(market, true));
    },
  };
}

function openingWord(session: Session): string {
  const { opens, inFull } = session.target;
  if (pageKind(session) === "grid") return "zoom";
  if (!opens) return session.view.document.isMarkedFoldOpen ? "fold" : "unfold";
  return inFull && opens !== inFull ? opens.name.toLowerCase() : "open";
}

function sourcesRouteFrom(route: Route): SourcesRoute {
  if (route.name === "run") return { name: "sources", runId: route.runId };
  return route.name === "agent" ? { name: "sources", agent: route.agent } : { name: "sources" };
}

const suspending: Binding = {
  keys: ["ctrl-z"],
  label: "^Z",
  help: "Suspend the console until `fg`. The engine plays on",
  ignoresBursts: true,
  run: (session) => session.host.suspend(),
};

const moving: Binding[] = [
  {
    keys: tabs.map((_, index) => String(index + 1)),
    label: `1…${tabs.length}`,
    help: `Go to ${tabs.join(", ")}`,
    run: (session, key) => session.goToTab(Number(key) - 1),
  },
  {
    keys: ["tab", "shift-tab"],
    help: "Next or previous view",
    run: (session, key) => session.goToTab(tabs.indexOf(session.tab) + (key === "tab" ? 1 : -1)),
  },
  { ...moves("up", ["up", "k"], "down", ["down", "j"]), label: "↑ ↓ k j", help: "Move or scroll" },
  {
    ...moves("left", ["left", "h"], "right", ["right", "l"]),
    label: "← → h l",
    help: "Previous or next agent, or section of a list",
    hint: ({ view: { page, list, route } }) => {
      const worth = route.name === "Live" ? "spare" : "useful";
      if (page?.kind === "list") return list.hasSections && ["←→", "section", worth];
      return (page?.kind === "grid" || page?.neighbours !== undefined) && ["←→", "agent", "vital"];
    },
  },
  {
    ...moves("page-up", ["page-up", "ctrl-b", "ctrl-u"], "page-down", ["page-down", "ctrl-f", "ctrl-d", " "]),
    label: "PgUp PgDn ^B ^F",
    help: "A screenful up or down",
  },
  { ...moves("first", ["home", "g"], "last", ["end", "G"]), label: "Home End g G", help: "To the top or the end" },
  {
    keys: ["e"],
    help: "Open the evidence on a run that awaits review, or on the next",
    hint: ({ view, reviewRunIds }) =>
      view.route.name === "review" ? reviewRunIds.length > 1 && ["e", "next"] : ["e", "review"],
    when: ({ reviewRunIds }) => reviewRunIds.length > 0,
    run: (session) => session.openReview(),
  },
  {
    keys: ["enter", "z"],
    waitsForPage: true,
    help: "Zoom a pane, open a row, or unfold the marked tool call or prompt",
    hint: (session) => ["enter", openingWord(session), "vital"],
    when: (session) => session.target.opens !== undefined || hasFolds(session),
    run: (session) => (session.target.opens ? session.open(session.target.opens) : session.view.document.toggleFold()),
  },
  {
    keys: ["m"],
    waitsForPage: true,
    help: "Open the page of the market that a row names",
    hint: ({ target }) => target.opens?.name !== "market" && ["m", "market", "vital"],
    when: (session) => namedMarket(session) !== undefined,
    run(session): void {
      const conditionId = namedMarket(session);
      if (conditionId) session.open({ name: "market", conditionId });
    },
  },
  {
    keys: ["i"],
    waitsForPage: true,
    help: "Read the whole of an incident, a warning or a line of a log",
    hint: ({ target }) => target.inFull !== target.opens && ["i", "in full"],
    when: ({ target }) => target.inFull !== undefined,
    run: (session) => session.target.inFull && session.open(session.target.inFull),
  },
  {
    keys: ["esc", "backspace"],
    help: "Clear the search, or go back",
    hint: (session) => ["esc", session.view.term ? "clear" : "back", "vital"],
    when: (session) => session.view.term !== "" || session.depth > 0,
    run: (session) => session.back(),
  },
];

const asking: Binding[] = [
  {
    keys: ["F"],
    help: "Search the whole record: questions, rationales and transcripts",
    hint: (session) => {
      if (session.view.route.name === "search") return ["F", "new search", "vital"];
      if (filterFails(session)) return ["F", "search the whole record", "fixed"];
      return ["F", "find", onOverview(session) ? "vital" : "spare"];
    },
    run(session): void {
      const { status, baseView } = session;
      const suggestion = baseView.term || (baseView.route.name === "search" ? baseView.route.text : "");
      if (status) session.openDialog(searchForm(status, suggestion));
    },
  },
  {
    keys: ["S"],
    help: "See what agents searched for and fetched. On a run or an agent, that one's",
    hint: (session) => {
      const { route } = session.view;
      if (route.name === "sources") return (route.agent ?? route.runId) !== undefined && ["S", "all sources"];
      const isOwn = route.name === "run" || route.name === "agent";
      return ["S", "sources", onOverview(session) || isOwn ? "vital" : "spare"];
    },
    run: (session) => session.jumpTo(sourcesRouteFrom(session.baseView.route)),
  },
  {
    keys: ["L"],
    help: "Read the engine's log",
    hint: (session) => ["L", "log", onOverview(session) ? "vital" : onTab(session, "Incidents") ? "useful" : "spare"],
    when: ({ view }) => view.route.name !== "log",
    run: (session) => session.jumpTo({ name: "log" }),
  },
  {
    keys: ["P"],
    help: "Preview the next sweep",
    hint: (session) => (onTab(session, "Sweeps") || onTab(session, "Markets")) && ["P", "next sweep", "vital"],
    when: ({ view }) => view.route.name !== "next-sweep",
    run: (session) => session.jumpTo({ name: "next-sweep" }),
  },
];

const reading: Binding[] = [
  {
    keys: ["/"],
    help: "Search text, or filter a list",
    hint: (session) => ["/", pageKind(session) === "list" ? "filter" : "search"],
    run: (session) => session.startSearch(),
  },
  {
    keys: [">", "<"],
    help: "Sort a list by its next or previous column. Past the last comes its own order",
    hint: () => ["<>", "sort"],
    when: (session) => pageKind(session) === "list" && session.view.list.canSort,
    run: (session, key) => session.view.list.stepOrder(key === ">" ? 1 : -1),
  },
  {
    keys: ["o"],
    help: "Sort the other way round",
    hint: () => ["o", "reverse"],
    when: (session) => pageKind(session) === "list" && session.view.list.order !== undefined,
    run: (session) => session.view.list.reverseOrder(),
  },
  {
    keys: ["n", "N"],
    help: "Next or previous match, or mention of the market",
    hint: ({ view: { term, document, route } }) => {
      const isMention = term === "" && route.name === "run" && route.at !== undefined && "marketId" in route.at;
      return (term !== "" || document.hasPlaces) && ["n N", isMention ? "mention" : "match", "fixed"];
    },
    when: isText,
    run: (session, key) => session.findNext(key === "n" ? 1 : -1),
  },
  {
    keys: ["]", "["],
    help: "Mark the next or previous tool call",
    hint: () => ["[ ]", "call", "vital"],
    when: hasFolds,
    run: (session, key) => session.view.document.selectFold(key === "]" ? 1 : -1),
  },
  {
    keys: ["Z"],
    help: "Unfold every tool call, or fold them all",
    hint: () => ["Z", "all"],
    when: hasFolds,
    run: (session) => session.view.document.toggleAllFolds(),
  },
  {
    keys: ["f"],
    help: "Follow the output, or stop following",
    hint: (session) => session.view.page?.kind === "document" && session.view.page.grows === true && ["f", "follow"],
    when: isText,
    run: (session) => session.view.document.toggleFollowing(),
  },
  {
    keys: ["w"],
    help: "Wrap long lines, or cut them",
    hint: (session) => session.view.route.name === "run" && ["w", "wrap", "spare"],
    run: (session) => session.toggleWrapping(),
  },
  {
    keys: ["y", "c"],
    help: "Copy the row, a sweep's hash or the whole text",
    hint: (session) => onTab(session, "Sweeps") && ["y", "copy hash"],
    when: (session) => session.target.copies !== undefined,
    ignoresBursts: true,
    run: (session) => session.copy(),
  },
];

const acting: Binding[] = [
  { keys: ["v"], help: "Void the selected round, sweep or swept market, or excuse a sweep's run", ...voiding(false) },
  { keys: ["u"], help: "Reverse your void, excuse or veto of what is selected", ...voiding(true) },
  {
    keys: ["t"],
    help: "Let the run under review stand",
    hint: () => ["t", "let it stand"],
    when: ({ target }) => target.review !== undefined,
    run: (session) => session.target.review && session.openDialog(standForm(session.target.review)),
  },
  {
    keys: ["W"],
    help: "Withdraw the open run's transcript from the site",
    hint: () => ["W", "withdraw", "spare"],
    when: ({ view }) => view.route.name === "run",
    run(session): void {
      const { route } = session.view;
      if (route.name === "run") session.openDialog(withdrawalForm(route.runId));
    },
  },
  {
    keys: ["r"],
    help: "Play the selected market: regular, summoned or high-stakes",
    hint: () => ["r", "round"],
    when: ({ target: { market } }) => market !== undefined && playableKinds(market).length > 0,
    run: (session) => session.target.market && session.openDialog(roundForm(session.target.market)),
  },
  {
    keys: ["x"],
    help: "Veto the selected market",
    hint: () => ["x", "veto"],
    when: ({ target: { market } }) =>
      market?.reasons.every((reason) => reason !== "vetoed" && reason !== "played") === true,
    run: (session) => session.target.market && session.openDialog(vetoForm(session.target.market, false)),
  },
  {
    keys: ["s"],
    help: "Run today's sweep now",
    hint: (session) => onTab(session, "Sweeps") && ["s", "sweep now"],
    when: maySweep,
    run: (session) => session.openDialog(sweepForm),
  },
  {
    keys: ["d"],
    help: "Queue a duel for the next sweep",
    hint: (session) => onTab(session, "Sweeps") && ["d", "duel"],
    run: (session) => session.status && session.openDialog(duelForm(session.status)),
  },
  {
    keys: ["a"],
    help: "Amend the rules to match the configuration",
    hint: (session) => onTab(session, "Rules") && ["a", "amend"],
    // From Season 2 the rules are frozen.
    when: ({ status }) => (status?.season ?? 0) < 2,
    run: (session) => session.openDialog(amendForm),
  },
  {
    keys: ["p"],
    help: "Pause or resume scheduled play",
    hint: (session) => (session.status?.paused ? ["p", "resume", "vital"] : onTab(session, "Live") && ["p", "pause"]),
    run: (session) => session.openDialog(session.status?.paused ? resumeForm : pauseForm()),
  },
  {
    keys: ["R"],
    help: "Try at once whatever has been failing. It ends no pause",
    hint: ({ status }) => status !== null && failuresOf(status).length > 0 && ["R", "retry", "fixed"],
    run: (session) => session.openDialog(retryForm),
  },
  {
    keys: ["A"],
    help: "Acknowledge the selected or the first warning until it changes, or undo that",
    hint: (session) => {
      const worth = session.target.warning || onOverview(session) ? "fixed" : "spare";
      return ["A", warningAtHand(session)?.acknowledged ? "unacknowledge" : "acknowledge", worth];
    },
    when: (session) => warningAtHand(session) !== undefined,
    run(session): void {
      const warning = warningAtHand(session);
      if (warning) session.openDialog(acknowledgementForm(warning));
    },
  },
];

const general: Binding[] = [
  {
    keys: ["ctrl-l", "ctrl-r"],
    label: "^L ^R",
    help: "Reload the data, and redraw the screen",
    run: (session) => session.refresh(),
  },
  suspending,
  {
    keys: ["?"],
    help: "Show the keys",
    hint: () => ["?", "help", "fixed"],
    run: (session) => (session.view.route.name === "help" ? session.back() : session.open({ name: "help" })),
  },
  {
    keys: ["q", "ctrl-c"],
    label: "q ^C",
    help: "Leave. The engine keeps running, but a rehearsal ends",
    hint: ({ options, depth }) => [
      "q",
      options.leaving === "ends-rehearsal" ? "end rehearsal" : "leave",
      depth > 0 ? "spare" : "fixed",
    ],
    ignoresBursts: true,
    run: (session) => session.host.leave(),
  },
];

const typing: Binding[] = [
  {
    keys: ["enter"],
    help: "Confirm. A pasted Enter never does",
    hint: (session) => {
      const done = filterFails(session) ? "done, then F searches the whole record" : "done";
      return ["enter", session.dialog?.form.verb ?? done, "fixed"];
    },
    run: (session, _, cameInBurst) => session.accept(cameInBurst),
  },
  {
    keys: ["esc", "ctrl-c"],
    label: "esc ^C",
    help: "Cancel",
    hint: () => ["esc", "cancel", "fixed"],
    run: (session) => session.cancel(),
  },
  {
    keys: ["left", "right", "tab", "shift-tab"],
    label: "← → tab",
    help: "Change the choice",
    hint: () => ["←→", "choose"],
    when: ({ dialog }) => dialog?.form.choice !== undefined,
    run: ({ dialog }, key) => dialog?.choose(key === "right" || key === "tab" ? 1 : -1),
  },
  {
    keys: ["up"],
    label: "↑",
    help: "Recall the last search",
    when: ({ dialog }) => dialog === null,
    run: (session) => session.edit(() => session.lastTerm),
  },
  {
    keys: ["backspace"],
    help: "Delete a character",
    run: (session) => session.edit((text) => glyphsOf(text).slice(0, -1).join("")),
  },
  {
    keys: ["ctrl-w", "ctrl-u"],
    label: "^W ^U",
    help: "Delete a word, or everything",
    run: (session, key) => session.edit((text) => (key === "ctrl-u" ? "" : text.replace(/\S*\s*$/, ""))),
  },
  suspending,
];

export const keyGroups: KeyGroup[] = [
  { title: "Move", bindings: moving },
  { title: "Act", acts: true, bindings: acting.map((binding) => ({ ...binding, ignoresBursts: true })) },
  { title: "Read", bindings: reading },
  { title: "Ask the record", bindings: asking },
  { title: "Console", bindings: general },
  { title: "In a dialog or a search", typing: true, bindings: typing },
];

/** The bindings that apply now. */
export function activeBindings(session: Session): Binding[] {
  return keyGroups
    .filter(({ typing = false, acts }) => typing === session.isTyping && (!acts || session.canAct))
    .flatMap(({ bindings }) => bindings)
    .filter(({ when }) => when?.(session) ?? true);
}
