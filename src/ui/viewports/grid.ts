import { switchedWord } from "../../text/runs.js";
import { type RunInPlay, runsIn, type WatchedPlay } from "../data/live-feed.js";
import { clamp, firstThatFits, fit, spread, truncate } from "../layout/fit.js";
import { accent, bold, joined, type Line, lineWidth, spaces, textOf, warn } from "../layout/line.js";
import { latestLine, paneRows } from "../layout/pane-rows.js";
import { rowsOf, unfolded } from "../layout/paragraph.js";
import { boldestForecasts } from "../pages/boldest-forecasts.js";
import { type Context, type GridPage, type Target, toneOf } from "../pages/page.js";
import { playHeadline, quietTime, runState, runTarget, traffic } from "../pages/play.js";
import { evidence, model } from "../pages/record-spans.js";
import { layOutPlays, type Slot, shares } from "./grid-layout.js";
import { type Block, filled, type Motion, type Pane, stepsOf, type Viewport } from "./viewport.js";

/** The live plays, with one run selected. */
export class GridViewport implements Viewport {
  /** The runs as they are arranged on screen, row by row. */
  private arrangement: RunInPlay[][] = [];
  private selected: RunInPlay | undefined;
  private hiddenPlays = 0;
  private context: Context | undefined;

  show({ plays, footnote }: GridPage, context: Context, wraps: boolean): Block[] {
    this.context = context;
    this.selected = this.keptSelection(plays);
    const runCounts = plays.map(({ runs }) => runs.length);
    const roomy = runCounts.reduce((sum, runs) => sum + runs + 1, 0) < context.height;
    const height = context.height - (roomy ? 1 : 0);
    const selectedPlay = this.selected ? plays.indexOf(this.selected.play) : 0;
    const slots = layOutPlays(runCounts, selectedPlay, { width: context.width + 2, height });
    this.hiddenPlays = plays.length - slots.length;

    this.arrangement = [];
    const blocks = plays.flatMap((play, index) => {
      const slot = slots.find((each) => each.index === index);
      const items = chunks(runsIn(play), slot?.columns ?? 1);
      this.arrangement.push(...items);
      return slot ? this.playBlocks(play, items, slot, context, wraps) : [];
    });
    const spare = height - slots.reduce((sum, slot) => sum + slot.height, 0);
    return [...blocks, { lines: [...filled([], spare), ...(roomy ? [[spaces(1), ...footnote]] : [])] }];
  }

  move(motion: Motion): void {
    const row = this.arrangement.findIndex((items) => items.some((item) => this.isSelected(item)));
    if (motion === "left" || motion === "right") {
      const all = this.arrangement.flat();
      const index = all.findIndex((item) => this.isSelected(item));
      this.selected = all.at((index + (motion === "left" ? -1 : 1)) % all.length);
      return;
    }
    const column = this.arrangement[row]?.findIndex((item) => this.isSelected(item)) ?? 0;
    const items = this.arrangement[clamp(row + stepsOf(motion, 5), 0, this.arrangement.length - 1)];
    this.selected = items?.[column] ?? items?.at(-1);
  }

  target(): Target {
    if (!this.selected || !this.context) return {};
    const { run, play } = this.selected;
    const { lines } = this.context.feed.output(run.runId);
    return {
      ...runTarget(run, play, this.context),
      copies: () =>
        lines
          .flatMap(unfolded)
          .map(({ body }) => textOf(body))
          .join("\n"),
    };
  }

  position(): string {
    return this.hiddenPlays > 0 ? `↕ ${this.hiddenPlays} more` : "";
  }

  /** The selected run if it is still on screen, or else the same agent's run in a play that is still live. */
  private keptSelection(plays: WatchedPlay[]): RunInPlay | undefined {
    const items = plays.flatMap(runsIn);
    const live = items.filter(({ play }) => !play.ended);
    return (
      items.find((item) => this.isSelected(item)) ??
      live.find(({ run }) => run.agent === this.selected?.run.agent) ??
      live[0] ??
      items[0]
    );
  }

  private isSelected({ run }: RunInPlay): boolean {
    return run.runId === this.selected?.run.runId;
  }

  private playBlocks(play: WatchedPlay, items: RunInPlay[][], slot: Slot, context: Context, wraps: boolean): Block[] {
    const headline = [spaces(1), ...playHeadline(play, context)];
    if (slot.columns === null) {
      const rows = items.flat();
      const skipped = Math.max(0, rows.findIndex((item) => this.isSelected(item)) + 2 - slot.height);
      const lines = rows.slice(skipped).map((item) => runLine(item, this.isSelected(item), context));
      return [{ lines: filled([headline, ...lines], slot.height) }];
    }
    const heights = shares(slot.height - 1, items.length);
    const rowsOfPanes = items.map((row, rowIndex) => {
      const widths = shares(context.width + 2, row.length);
      const panes = row.map((item, column) => {
        const size = { width: widths[column] ?? 0, height: heights[rowIndex] ?? 0 };
        return pane(item, this.isSelected(item), { ...context, ...size }, wraps);
      });
      return { panes };
    });
    return [{ lines: [headline] }, ...rowsOfPanes];
  }
}

function pane({ play, run }: RunInPlay, selected: boolean, context: Context, wraps: boolean): Pane {
  const { feed, status, width, height } = context;
  const output = feed.output(run.runId);
  const name = bold(toneOf(status, run.agent)(run.name));
  const [innerWidth, innerHeight] = [width - 4, height - 2];
  const failure = run.failure
    ? rowsOf({ lead: [], body: [evidence(run.failure)] }, innerWidth).slice(0, innerHeight)
    : [];
  const isCommand = status.roster.some(({ key, cli }) => key === run.agent && cli === "command");
  const room = { width: innerWidth, height: innerHeight - failure.length };
  const lines = [...paneRows(output.lines, room, { wraps, narratesOnStderr: isCommand }), ...failure];
  const [quiet, bytes] = [quietTime(run, play, output), traffic(run, play, output)];
  // The model gives way to the traffic alone, and keeps room to say that it was switched.
  const modelWidth = run.modelSwitched ? switchedWord.length + 1 : 1;
  const both = joined([quiet, bytes]);
  const cutsModel = bytes.text !== "" && lineWidth([model(run), ...both]) + 3 > innerWidth;
  const signs = firstThatFits([...(cutsModel ? [] : [both]), joined([bytes]), [quiet]], innerWidth - modelWidth - 3);
  return {
    width,
    height,
    selected,
    title: [name, spaces(2), ...runState(run, play, output)],
    footer: joined([truncate([model(run)], innerWidth - lineWidth(signs) - 3), signs]),
    lines:
      boldestForecasts(run, play, { ...context, width: innerWidth, height: innerHeight })?.slice(0, innerHeight) ??
      lines,
  };
}

function runLine({ play, run }: RunInPlay, selected: boolean, { feed, status, width }: Context): Line {
  const output = feed.output(run.runId);
  const name = toneOf(status, run.agent)(run.name);
  const latest = run.failure ? [evidence(run.failure)] : latestLine(output.lines);
  const left = [
    ...fit([selected ? bold(name) : name], 10),
    spaces(1),
    ...fit(runState(run, play, output), 24),
    spaces(1),
    ...latest,
  ];
  const shownModel = width >= 120 ? model(run) : warn(run.modelSwitched ? switchedWord : "");
  return [
    selected ? accent("▌ ") : spaces(2),
    ...spread(left, joined([shownModel, quietTime(run, play, output)]), width - 1),
  ];
}

function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
