import type { Line, Size } from "../layout/line.js";
import type { Target } from "../pages/page.js";

export type Motion = "up" | "down" | "left" | "right" | "page-up" | "page-down" | "first" | "last";

/** The part of a page that is on screen, and the operator's place in it. Keys act on what was last shown. */
export interface Viewport {
  move(motion: Motion): void;
  target(): Target;
  /** Where the operator is, such as `3/40`. */
  position(): string;
}

export interface Pane extends Size {
  /** A selected pane has a heavier border, so that it stands out without colour. */
  selected: boolean;
  title: Line;
  footer: Line;
  lines: Line[];
}

/** A page on screen is a stack of these. */
export type Block = { lines: Line[] } | { panes: Pane[] };

/** How many rows a motion moves down, given that `pageLength` rows are on screen. */
export function stepsOf(motion: Motion, pageLength: number): number {
  const page = Math.max(1, pageLength - 1);
  const steps = {
    up: -1,
    down: 1,
    left: 0,
    right: 0,
    "page-up": -page,
    "page-down": page,
    first: -Infinity,
    last: Infinity,
  };
  return steps[motion];
}

/** Cuts or pads to exactly `height` lines. */
export function filled(lines: Line[], height: number): Line[] {
  return Array.from({ length: Math.max(0, height) }, (_, row) => lines[row] ?? []);
}
