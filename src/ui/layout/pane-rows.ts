import type { LineKind, OutputLine } from "./agent-output.js";
import { truncate, wrap } from "./fit.js";
import { dim, type Line, lineWidth, type Size } from "./line.js";
import { type Paragraph, rowsOf } from "./paragraph.js";

interface PaneOptions {
  wraps: boolean;
  /** A `command` contestant's stdout is its answer, so stderr is where it says what it is doing. */
  narratesOnStderr: boolean;
}

const noise: LineKind[] = ["stderr", "unknown", "json"];
const maxRowsOfCall = 3;

/** The end of a run's output. Of each kind of noise it shows only the latest, so that noise cannot fill a pane. */
export function paneRows(lines: OutputLine[], { width, height }: Size, options: PaneOptions): Line[] {
  const shownNoise = new Set<LineKind>();
  const latestFirst: { line: OutputLine; rows: Line[] }[] = [];
  let spare = height;
  for (let index = lines.length - 1; index >= 0 && spare > 0; index--) {
    const line = lines[index];
    if (!line || shownNoise.has(line.kind)) continue;
    if (noise.includes(line.kind)) shownNoise.add(line.kind);
    const narration = options.narratesOnStderr && line.kind === "stderr" ? line.fold?.lines() : undefined;
    const added = narration
      ? narration.slice(-Math.ceil(height / 2)).flatMap((each) => rowsOf(untimed(each), width, false))
      : rowsOf(untimed(line), width, options.wraps);
    latestFirst.push({ line, rows: added });
    spare -= added.length;
  }
  for (const shown of latestFirst) {
    if (spare <= 0 || !options.wraps) break;
    if (shown.line.kind !== "tool") continue;
    shown.rows = wrappedCall(shown.line, width, Math.min(maxRowsOfCall, spare + 1));
    spare -= shown.rows.length - 1;
  }
  const rows = latestFirst.reverse().flatMap((shown) => shown.rows);
  return rows.slice(Math.max(0, rows.length - height));
}

/** A folded call, in a pane that has rows to spare. Its note ends the last row. */
function wrappedCall({ lead, body, fold }: OutputLine, width: number, maxRows: number): Line[] {
  const note = fold?.note ?? [];
  const room = width - lineWidth(note);
  const all = wrap(body, room, [lead[1]]);
  const rows = all.slice(0, maxRows);
  const last = [...(rows.pop() ?? []), ...(all.length > maxRows ? [dim("…")] : [])];
  return [...rows, [...truncate(last, room), ...note]];
}

/** For a run that has one row: its latest line, which is noise only if there is nothing else. */
export function latestLine(lines: OutputLine[]): Line {
  const line = lines.findLast(({ kind }) => !noise.includes(kind)) ?? lines.at(-1);
  return line ? [line.lead[1], ...line.body, ...(line.fold?.note ?? [])] : [];
}

/** An output line without its time, for which a pane has no room. */
function untimed({ lead, body, fold }: OutputLine): Paragraph {
  return { lead: [lead[1]], body, fold };
}
