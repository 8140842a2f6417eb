import type { Status } from "../contract/status.js";
import { secondMs } from "../contract/units.js";
import { alertLines, bottomLine, statusLine, tabsLine } from "./chrome.js";
import { dispatch, waitsForPage } from "./dispatch.js";
import { keyHelp } from "./key-help.js";
import { wrap } from "./layout/fit.js";
import { bad, dim, indented, type Line, plain, type Size, strong } from "./layout/line.js";
import type { Context } from "./pages/page.js";
import type { Session } from "./session.js";
import type { Input } from "./terminal/input.js";
import type { Block } from "./viewports/viewport.js";

/** Everything on screen at one moment. */
export interface Frame extends Size {
  header: Line[];
  body: Block[];
  dialog: { title: string; lines: Line[] } | null;
  footer: Line;
}

const leastSize: Size = { width: 80, height: 24 };
const helpShare = 0.8;
const maxKeptKeys = 8;

/** Turns a session into frames. */
export class Presenter {
  /** The last sign that someone was looking. A link may have been dead for hours by the time it hangs up. */
  lookedAtMs: number | null = null;
  private seenIncidentId: number | null = null;
  private urgentMatters: string[] | null = null;
  /** Keys that came while a page was loading. Any key that cannot wait drops them. */
  private keptKeys: Input[] = [];

  constructor(private readonly session: Session) {}

  handle(inputs: Input[], size: Size): void {
    if (this.lookedAtMs !== null) this.lookedAtMs = this.nowMs();
    for (const input of inputs) {
      // A key acts on what is shown, so a view that an earlier key opened is laid out first.
      if (this.session.view.page === null) this.frame(size);
      if (!isTooSmall(size)) this.dispatchOrKeep(input);
      else if ("key" in input && !input.burst && ["q", "ctrl-c"].includes(input.key)) this.session.host.leave();
      else if ("key" in input && !input.burst && input.key === "ctrl-z") this.session.host.suspend();
    }
  }

  /** Rings the bell if it is due, builds the next frame, and requests the reports that the frame read. */
  present(size: Size): Frame {
    const { queries, status } = this.session;
    if (status) this.noteIncidents(status);
    if (status && !isTooSmall(size)) this.lookedAtMs ??= status.nowMs;
    let frame = this.frame(size);
    while (!isTooSmall(size) && !this.session.view.isLoading) {
      const input = this.keptKeys.shift();
      if (!input) break;
      dispatch(this.session, input);
      frame = this.frame(size);
    }
    queries.fetchDemanded();
    return frame;
  }

  /** Lays out what the session already has. It sends nothing to the engine or the terminal. */
  frame(size: Size): Frame {
    const { session } = this;
    const { value: status, error } = session.queries.read("status");
    if (isTooSmall(size)) return { ...size, header: sizeNotice(size), body: [], dialog: null, footer: [] };

    const width = size.width - 2;
    const unseen = status
      ? Math.max(status.openIncidents.length, status.lastIncidentId - (this.seenIncidentId ?? 0))
      : 0;
    const needsEveryRow = size.height < 30 && session.baseView.route.name === "Live";
    const header = [
      status ? statusLine(status, this.nowMs(), width) : [strong("pitboss  "), error ? bad(error) : dim("Connecting…")],
      tabsLine(session, unseen, width),
      ...alertLines(session, status, this.nowMs(), width),
      ...(needsEveryRow ? [] : [[]]),
    ].map(indented);
    const room = { width, height: size.height - header.length - 1 };
    const content = status ? this.content(status, room) : { body: [], dialog: null };
    return { ...size, header, ...content, footer: indented(bottomLine(session, width)) };
  }

  /** How long until the clock on screen changes. */
  untilTickMs(): number {
    return secondMs - (this.nowMs() % secondMs) * Number(this.isTicking()) + 2;
  }

  private dispatchOrKeep(input: Input): void {
    const { session, keptKeys } = this;
    if (waitsForPage(session, input) && (session.view.isLoading || keptKeys.length > 0)) {
      if (keptKeys.length < maxKeptKeys) keptKeys.push(input);
    } else {
      this.keptKeys = [];
      dispatch(session, input);
    }
  }

  private content(status: Status, room: Size): Pick<Frame, "body" | "dialog"> {
    const { queries, feed, baseView, wraps, connected, revision, options } = this.session;
    const context: Context = {
      ...room,
      queries,
      feed,
      status,
      nowMs: this.nowMs(),
      sinceMs: options.sinceMs,
      limit: baseView.limit,
      keyHelp: keyHelp(options.readOnly),
      connected,
    };
    return { body: baseView.show(context, revision, wraps), dialog: this.overlay(context) };
  }

  /** The dialog or the help, if one is open over the bottom of the view. */
  private overlay(context: Context): Frame["dialog"] {
    const { dialog, view, baseView, revision } = this.session;
    const inside = { ...context, width: context.width - 2, height: context.height - 2 };
    if (dialog) return { title: dialog.form.title, lines: dialog.lines(inside) };
    if (view === baseView) return null;
    const size = { width: inside.width - 1, height: Math.floor(inside.height * helpShare) };
    const blocks = view.show({ ...context, ...size }, revision, true);
    return { title: "Keys", lines: blocks.flatMap((block) => ("lines" in block ? block.lines : [])) };
  }

  private nowMs(): number {
    const { value, receivedAtMs } = this.session.queries.read("status");
    return (value?.nowMs ?? 0) + (this.isTicking() ? performance.now() - receivedAtMs : 0);
  }

  private isTicking(): boolean {
    return this.session.status?.clockSkips === false;
  }

  /** Rings the bell for each incident or review that opens while the console is attached. */
  private noteIncidents({ openIncidents, lastIncidentId }: Status): void {
    const matters = [
      ...openIncidents.map(({ id }) => `incident ${id}`),
      ...this.session.reviewRunIds.map((id) => `run ${id}`),
    ];
    if (matters.some((matter) => this.urgentMatters?.includes(matter) === false)) this.session.host.ring();
    this.urgentMatters = matters;
    if (this.seenIncidentId === null || this.session.tab === "Incidents") this.seenIncidentId = lastIncidentId;
  }
}

function isTooSmall({ width, height }: Size): boolean {
  return width < leastSize.width || height < leastSize.height;
}

function sizeNotice({ width, height }: Size): Line[] {
  const notice = `This window is ${width}×${height}. Pitboss needs ${leastSize.width}×${leastSize.height}. Enlarge it, or press q to leave.`;
  return wrap([plain(notice)], width).slice(0, height - 1);
}
