import type { LiveUpdate } from "../contract/live.js";
import type { Operations } from "../contract/operations.js";
import type { Status } from "../contract/status.js";
import { cleanText } from "../text/clean.js";
import { formatCount } from "../text/format.js";
import { LiveFeed } from "./data/live-feed.js";
import { Queries } from "./data/queries.js";
import { Dialog, type Form } from "./dialogs/dialog.js";
import { bad, dim, good, type Span } from "./layout/line.js";
import { type Route, type Tab, type Target, tabs } from "./pages/page.js";
import { View } from "./view.js";
import type { Motion } from "./viewports/viewport.js";

export interface ConsoleOptions {
  operations: Operations;
  readOnly: boolean;
  /** A warning that stays on screen. */
  banner: string | null;
  leaving: "keeps-running" | "ends-rehearsal";
  /** When the operator last looked, by the engine's clock. The overview starts there for the whole visit. */
  sinceMs: number;
  /** Called as the console closes, with the time of the operator's last key, or else of their arrival. */
  recordLook?: (atMs: number) => void;
}

/** The terminal's services that a session uses. */
interface Host {
  /** Asks for a new frame, because something on screen has changed. */
  drawSoon(): void;
  forgetScreen(): void;
  ring(): void;
  copy(text: string): void;
  suspend(): void;
  leave(): void;
}

const noticeMs = 5000;
const maxTypedLength = 500;
/** Terminals ignore a clipboard write that is longer than this. */
const maxCopiedBytes = 74_000;

/** The state of one console, and the changes that keys make to it. It does not depend on Ink. */
export class Session {
  readonly feed = new LiveFeed();
  readonly queries: Queries;
  tab: Tab = "Live";
  dialog: Dialog | null = null;
  searching = false;
  lastTerm = "";
  wraps = true;
  connected = true;
  /** Incremented whenever the data behind a page may have changed. */
  revision = 0;
  private readonly roots = Object.fromEntries(tabs.map((name) => [name, new View({ name })])) as Record<Tab, View>;
  private opened: View[] = [];
  private lastNotice = { text: dim(""), untilMs: 0 };

  constructor(
    readonly options: ConsoleOptions,
    readonly host: Host,
  ) {
    this.queries = new Queries(options.operations, () => this.changed());
  }

  get status(): Status | null {
    return this.queries.read("status").value;
  }

  get reviewRunIds(): number[] {
    return this.status?.warnings.flatMap(({ review }) => review?.runId ?? []) ?? [];
  }

  /** The topmost view, which the keys act on. */
  get view(): View {
    return this.opened.at(-1) ?? this.roots[this.tab];
  }

  /** The view that fills the window. It differs from `view` only while the help is open over it. */
  get baseView(): View {
    return this.opened.findLast(({ route }) => route.name !== "help") ?? this.roots[this.tab];
  }

  /** Whether an action could be carried out now. */
  get canAct(): boolean {
    return !this.options.readOnly && this.connected;
  }

  get depth(): number {
    return this.opened.length;
  }

  get target(): Target {
    return this.view.viewport.target();
  }

  get isTyping(): boolean {
    return this.dialog !== null || this.searching;
  }

  get notice(): Span | null {
    return performance.now() < this.lastNotice.untilMs ? this.lastNotice.text : null;
  }

  receive(update: LiveUpdate): void {
    if (update.type === "output") {
      this.feed.append(update.runId, update.events);
      const { route } = this.baseView;
      if (route.name !== "Live" && !(route.name === "run" && route.runId === update.runId)) return;
    } else if (update.type === "plays") {
      this.feed.setPlays(update.plays);
    } else if (update.type === "changed") {
      this.queries.invalidate(false);
    } else if (update.connected !== this.connected) {
      this.connected = update.connected;
      this.queries.invalidate(true);
      if (!update.connected) this.feed.clear();
    }
    this.changed();
  }

  showNotice(text: Span): void {
    this.lastNotice = { text, untilMs: performance.now() + noticeMs };
  }

  clearNotice(): void {
    this.lastNotice.untilMs = 0;
  }

  goToTab(index: number): void {
    this.tab = tabs.at(index % tabs.length) ?? "Live";
    this.opened = [];
  }

  open(route: Route): void {
    if (route.name === "search") this.queries.forget("search");
    this.opened.push(new View(route));
  }

  /** Opens a view that is reached from anywhere. It replaces one of its own kind, so that they do not pile up. */
  jumpTo(route: Route): void {
    while (this.opened.length > 0 && ["help", route.name].includes(this.view.route.name)) this.opened.pop();
    this.open(route);
  }

  /** Opens the review whose market closes soonest, or from one review the next. */
  openReview(): void {
    const { route } = this.view;
    const shown = route.name === "review" ? this.reviewRunIds.indexOf(route.runId) : -1;
    const runId = this.reviewRunIds[(shown + 1) % this.reviewRunIds.length];
    if (runId === undefined) return;
    if (route.name === "review") this.opened.pop();
    this.queries.forget("reviews");
    this.open({ name: "review", runId });
  }

  back(): void {
    if (this.view.term !== "") this.view.term = "";
    else this.opened.pop();
  }

  move(motion: Motion): void {
    const { page, term } = this.view;
    if (page?.kind === "document" && page.neighbours && (motion === "left" || motion === "right")) {
      this.opened.pop();
      this.open(page.neighbours[motion === "left" ? 0 : 1]);
      this.view.term = term;
    } else {
      this.view.viewport.move(motion);
    }
  }

  /** A pane is too small to search in, so it is zoomed first. */
  startSearch(): void {
    if (this.view.page?.kind === "grid" && this.target.opens) this.open(this.target.opens);
    this.searching = true;
    this.view.term = "";
  }

  findNext(direction: 1 | -1): void {
    const { view } = this;
    if (!view.document.hasPlaces) view.term ||= this.lastTerm;
    if (view.term !== "") view.document.findNext(view.term, direction);
    else if (view.document.hasPlaces) view.document.nextPlace(direction);
  }

  toggleWrapping(): void {
    this.wraps = !this.wraps;
    this.showNotice(dim(this.wraps ? "Long lines wrap." : "Long lines are cut."));
  }

  copy(): void {
    const bytes = Buffer.from(this.target.copies?.() ?? "");
    const text = bytes.subarray(-maxCopiedBytes).toString();
    this.host.copy(cleanText(text));
    const lines = formatCount(text.split("\n").length, "line");
    this.showNotice(
      good(`Sent ${bytes.length > maxCopiedBytes ? `the last ${lines}` : lines} to your terminal's clipboard.`),
    );
  }

  refresh(): void {
    this.queries.invalidate(true);
    this.host.forgetScreen();
    this.changed();
  }

  openDialog(form: Form): void {
    this.queries.forget("previewVoid", "previewSweepVoid", "rules");
    this.dialog = new Dialog(form);
  }

  edit(change: (text: string) => string): void {
    if (this.dialog) this.dialog.edit(change);
    else this.view.term = change(this.view.term);
  }

  type(typed: string): void {
    const addition = cleanText(typed).replaceAll("\n", " ");
    this.edit((text) => [...(text + addition)].slice(0, maxTypedLength).join(""));
  }

  /** Enter, in a dialog or a search. One that came in a burst may be part of a paste, so it confirms nothing. */
  accept(cameInBurst: boolean): void {
    if (this.dialog && cameInBurst) {
      this.type(" ");
      this.dialog.problem = "That Enter came with other text. Press it again to confirm.";
    } else if (this.dialog) {
      void this.confirm(this.dialog);
    } else {
      this.searching = false;
      this.lastTerm = this.view.term || this.lastTerm;
      if (this.view.term !== "" && this.view.page?.kind === "document") this.findNext(1);
    }
  }

  cancel(): void {
    if (this.searching) this.view.term = "";
    this.searching = false;
    this.dialog = null;
  }

  private async confirm(dialog: Dialog): Promise<void> {
    const { view } = this;
    view.list.holdPlace();
    const done = await dialog.confirm(this.options.operations);
    if (done !== null && this.dialog === dialog) this.dialog = null;
    if (typeof done === "string") {
      if (dialog.form.leavesView) this.opened = this.opened.filter((each) => each !== view);
      this.showNotice(good(done));
      this.queries.invalidate(true);
    } else if (done !== null) {
      this.jumpTo(done);
      if (done.name !== "search") this.queries.invalidate(true);
    } else if (this.dialog !== dialog && dialog.problem) {
      this.showNotice(bad(dialog.problem));
    }
    this.changed();
  }

  private changed(): void {
    this.revision++;
    this.host.drawSoon();
  }
}
