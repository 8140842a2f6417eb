import xterm from "@xterm/headless";
import { frameEnd, size } from "./pseudo-terminal.js";

export interface NewText {
  frames: number;
  /** The letters and digits in rows of a pane that the frame before did not show anywhere in that pane's column. */
  characters: number;
}

/** Plays a program's output on an emulator, and counts what `sampled` brought to the screen that `earlier` had drawn. */
export async function newTextIn(earlier: string, sampled: string): Promise<NewText> {
  const terminal = new xterm.Terminal({ ...size, allowProposedApi: true });
  const frames = (earlier + sampled).split(frameEnd).slice(0, -1);
  const firstSampled = earlier.split(frameEnd).length - 1;
  let shown = new Set<string>();
  let characters = 0;
  for (const [index, frame] of frames.entries()) {
    await new Promise<void>((resolve) => terminal.write(frame + frameEnd, resolve));
    const rows = paneRows(terminal);
    const added = [...rows].filter((row) => index >= firstSampled && !shown.has(row));
    characters += added.join("").replace(/[^a-z\d]/gi, "").length;
    shown = rows;
  }
  terminal.dispose();
  return { frames: frames.length - firstSampled, characters };
}

/** Each row between a pane's side borders, indented by its column's number. A row that only moved up is the same row. */
function paneRows({ buffer, rows }: xterm.Terminal): Set<string> {
  const lines = Array.from({ length: rows }, (_, row) => buffer.active.getLine(row)?.translateToString() ?? "");
  return new Set(
    lines.flatMap((line) =>
      line
        .split(/[│┃]/)
        .slice(1, -1)
        .map((text, column) => " ".repeat(column) + text),
    ),
  );
}
