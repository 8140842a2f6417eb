import type { LineKind, OutputLine } from "./agent-output.js";
import type { Line, Size } from "./line.js";
import { type Paragraph, rowsOf } from "./paragraph.js";

interface PaneOptions {
  wraps: boolean;
  /** A `command` contestant's stdout is its answer, so stderr is where it says what it is doing. */
  narratesOnStderr: boolean;
}

const noise: LineKind[] = ["stderr", "unknown", "json"];

/** The end of a run's output. Of each kind of noise it shows only the latest, so that noise cannot fill a pane. */
export function paneRows(lines: OutputLine[], { width, height }: Size, options: PaneOptions): Line[] {
  const shownNoise = new Set<LineKind>();
  let rows: Line[] = [];
  for (let index = lines.length - 1; index >= 0 && rows.length < height; index--) {
    const line = lines[index];
    if (!line || shownNoise.has(line.kind)) continue;
    if (noise.includes(line.kind)) shownNoise.add(line.kind);
    const narration = options.narratesOnStderr && line.kind === "stderr" ? line.fold?.lines() : undefined;
    const added = narration
      ? narration.slice(-Math.ceil(height / 2)).flatMap((each) => rowsOf(untimed(each), width, false))
      : rowsOf(untimed(line), width, options.wraps);
    rows = [...added, ...rows];
  }
  return rows.slice(Math.max(0, rows.length - height));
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
