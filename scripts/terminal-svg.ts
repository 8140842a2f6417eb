import xterm from "@xterm/headless";

interface Theme {
  background: string;
  foreground: string;
}

interface TextRun {
  column: number;
  columns: number;
  text: string;
  fill: string;
  block: string | null;
  bold: boolean;
  dim: boolean;
}

const cell = { width: 8.4, height: 16.4, baseline: 13 };
const margin = 12;
const fonts = "'DejaVu Sans Mono',Menlo,Consolas,monospace";

/** A picture of what `tmux capture-pane -e` printed. */
export async function terminalSvg(capture: string, cols: number, rows: number, theme: Theme): Promise<string> {
  const terminal = new xterm.Terminal({ cols, rows, convertEol: true, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(capture.trimEnd(), resolve));
  const [width, height] = [px(cols * cell.width + 2 * margin), px(rows * cell.height + 2 * margin)];
  const shapes = Array.from({ length: rows }, (_, row) =>
    textRunsOf(terminal.buffer.active.getLine(row), theme)
      .map((textRun) => draw(textRun, row))
      .join(""),
  );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${fonts}" font-size="13.95" xml:space="preserve">`,
    "<title>The Pitboss console</title>",
    `<rect width="100%" height="100%" rx="8" fill="${theme.background}"/>`,
    ...shapes,
    "</svg>\n",
  ].join("\n");
}

/** Words are placed one by one, so that a font of another width cannot shift a row. */
function textRunsOf(line: xterm.IBufferLine | undefined, theme: Theme): TextRun[] {
  const textRuns: TextRun[] = [];
  for (let column = 0; column < (line?.length ?? 0); column++) {
    const at = line?.getCell(column);
    if (!at || at.getWidth() === 0 || (at.getChars().trim() === "" && !at.isInverse())) continue;
    const color = at.isFgPalette() ? cubeColor(at.getFgColor()) : theme.foreground;
    const [fill, block] = at.isInverse() ? [theme.background, color] : [color, null];
    const next = {
      column,
      columns: at.getWidth(),
      text: at.getChars(),
      fill,
      block,
      bold: !!at.isBold(),
      dim: !!at.isDim(),
    };
    const last = textRuns.at(-1);
    const alike = (["fill", "block", "bold", "dim"] as const).every((key) => last?.[key] === next[key]);
    if (last && alike && last.column + last.columns === column && !/[\u2800-\u28ff]/.test(next.text)) {
      last.text += next.text;
      last.columns += next.columns;
    } else {
      textRuns.push(next);
    }
  }
  return textRuns;
}

function draw({ column, columns, text, fill, block, bold, dim }: TextRun, row: number): string {
  const [x, top, width] = [px(margin + column * cell.width), margin + row * cell.height, px(columns * cell.width)];
  const behind = block
    ? `<rect x="${x}" y="${px(top)}" width="${width}" height="${cell.height}" fill="${block}"/>`
    : "";
  const style = `${bold ? ' font-weight="bold"' : ""}${dim ? ' opacity=".6"' : ""}`;
  const escaped = text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `${behind}<text x="${x}" y="${px(top + cell.baseline)}" textLength="${width}" fill="${fill}"${style}>${escaped}</text>`;
}

/** The console uses only the 6×6×6 cube of the 256-colour palette. */
function cubeColor(index: number): string {
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return `#${levels.map((level) => (level === 0 ? "00" : (55 + level * 40).toString(16))).join("")}`;
}

function px(value: number): number {
  return Number(value.toFixed(1));
}
