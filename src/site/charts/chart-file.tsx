// A chart as a file that stands alone: with its title, verdict, date and source, and colours of its own.
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { dateOf } from "../../contract/units.js";
import { cleanMarkup } from "../../text/clean.js";
import { phrases } from "../../text/phrases.js";
import { each } from "../components/page.js";
import { safeColor } from "../components/parts.js";
import { englishWords } from "../language/words.js";
import type { Masthead } from "../site-data.js";
import { type SiteFile, svgSignature } from "../site-file.js";
import { drawingStyles } from "../styles/charts.js";
import { wrapped } from "./fit-text.js";
import { palette } from "./palette.js";

const marginPx = 32;
export const drawingWidthPx = 736;
const fontsPx = { warning: 14, title: 24, verdict: 15, note: 12.5 };
/** A lighter colour than this, of 255, would not show on the paper. */
const mostLuma = 165;

const styles = `${drawingStyles(palette)}
svg text.title { fill: ${palette.ink}; font-size: ${fontsPx.title}px; font-weight: 700; }
svg text.verdict { fill: ${palette.ink}; font-size: ${fontsPx.verdict}px; }
svg text.name { fill: ${palette.ink}; font-size: 14px; font-weight: 600; }
svg text.warning { fill: #8a3b00; font-size: ${fontsPx.warning}px; font-weight: 700; }
svg text.note { font-size: ${fontsPx.note}px; }
`;

export interface Chart {
  title: string;
  /** What its page concludes, with the sample. */
  verdict: string;
  /** How to read it, and its caveats. Empty ones are left out. */
  notes: string[];
  heightPx: number;
  drawing: ReactElement;
}

export interface ChartPlace {
  path: string;
  masthead: Masthead;
  /** When the latest result in the chart came. */
  resultsUpToMs: number;
}

/** `chartOf` may use nothing but `inputs`. */
export function chartFile<Inputs>(place: ChartPlace, inputs: Inputs, chartOf: (inputs: Inputs) => Chart): SiteFile {
  const { benchmark, rehearsal, hasStandardRules, rootAddress } = place.masthead;
  const origin = { benchmark, rehearsal, hasStandardRules, rootAddress, date: dateOf(place.resultsUpToMs) };
  return {
    path: place.path,
    inputs: [origin, inputs],
    signature: svgSignature,
    content: () => `${svgSignature}${cleanMarkup(renderToStaticMarkup(<Sheet {...origin} {...chartOf(inputs)} />))}\n`,
  };
}

type SheetProps = Chart &
  Pick<Masthead, "benchmark" | "rehearsal" | "hasStandardRules" | "rootAddress"> & { date: string };

function Sheet({ benchmark, rehearsal, hasStandardRules, rootAddress, date, ...chart }: SheetProps): ReactElement {
  const { title, verdict, notes, heightPx, drawing } = chart;
  const warning = rehearsal ? "Rehearsal on replayed markets. This is not a result of the benchmark." : "";
  const source = phrases(`Results up to ${englishWords.longDate(date)}`, `Source: ${benchmark}`, rootAddress);
  const parts: ReactElement[] = [];
  let topPx = marginPx - 8;
  const write = (kind: keyof typeof fontsPx, text: string): void => {
    if (!text) return;
    for (const line of wrapped(text, drawingWidthPx / fontsPx[kind])) {
      topPx += Math.round(fontsPx[kind] * 1.35);
      parts.push(
        <text className={kind} x={marginPx} y={topPx}>
          {line}
        </text>,
      );
    }
    topPx += 5;
  };
  write("warning", warning);
  write("title", title);
  write("verdict", verdict);
  parts.push(<g transform={`translate(${marginPx} ${topPx + 18})`}>{drawing}</g>);
  topPx += heightPx + 26;
  for (const note of [...notes, hasStandardRules ? "" : "This benchmark does not play by the standard rules.", source])
    write("note", note);
  const [width, height] = [drawingWidthPx + 2 * marginPx, topPx + marginPx - 8];
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      {...{ width, height }}
      viewBox={`0 0 ${width} ${height}`}
      fontFamily="Inter, Helvetica, Arial, sans-serif"
      role="img"
      lang="en"
    >
      <title>{title}</title>
      <desc>{phrases(warning, verdict, source)}</desc>
      <style>{styles}</style>
      <rect {...{ width, height }} fill={palette.paper} />
      {each(parts, (part) => part)}
    </svg>
  );
}

/** An agent's own colour, darkened until it shows on the paper. Not every program that opens a file has `oklch`. */
export function inkOf(color: string): string {
  const channels = [1, 3, 5].map((start) => Number.parseInt(safeColor(color).slice(start, start + 2), 16));
  const [red = 0, green = 0, blue = 0] = channels;
  const share = Math.min(1, mostLuma / (0.299 * red + 0.587 * green + 0.114 * blue));
  return `rgb(${channels.map((channel) => Math.round(channel * share)).join(",")})`;
}
