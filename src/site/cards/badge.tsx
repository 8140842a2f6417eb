import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { cleanMarkup } from "../../text/clean.js";
import { emsOf, shortened } from "../charts/fit-text.js";
import { palette } from "../charts/palette.js";
import { isBaseline } from "../components/caveats.js";
import type { Standing } from "../data/standings.js";
import { counted } from "../labels.js";
import { badgePath } from "../paths.js";
import type { Masthead } from "../site-data.js";
import { type SiteFile, svgSignature } from "../site-file.js";
import { standingVerdictWords } from "../verdict.js";

const [heightPx, fontPx, paddingPx] = [20, 11, 6];
/** `emsOf` allows for the widest fonts. A badge's text is stretched to its box, so it needs only the usual width. */
const usualShareOfEms = 0.86;

export function badgeFile(
  { benchmark, rehearsal, hasStandardRules }: Masthead,
  { contestant, accuracy }: Standing,
): SiteFile {
  const comparison = accuracy?.vsCrowd;
  const notes = [
    accuracy && comparison && counted(accuracy.n, "question"),
    isBaseline(contestant) && "a baseline, no AI",
    contestant.isRetired && "retired",
    !hasStandardRules && "not the standard rules",
  ].filter(Boolean);
  const scope = notes.length > 0 ? ` (${notes.join("; ")})` : "";
  const inputs = {
    label: rehearsal ? `${benchmark} rehearsal` : benchmark,
    verdict: `${shortened(contestant.name, 16)} against the crowd: ${standingVerdictWords(accuracy)}${scope}`,
    color: !comparison?.confirmed ? palette.soft : comparison.verdict === "better" ? palette.good : palette.bad,
  };
  const content = (): string => `${svgSignature}${cleanMarkup(renderToStaticMarkup(<Badge {...inputs} />))}\n`;
  return { path: badgePath(contestant.key), inputs, signature: svgSignature, content };
}

function Badge({ label, verdict, color }: Record<"label" | "verdict" | "color", string>): ReactElement {
  const boxPx = (text: string): number => Math.round(emsOf(text) * usualShareOfEms * fontPx) + 2 * paddingPx;
  const [labelPx, width] = [boxPx(label), boxPx(label) + boxPx(verdict)];
  const line = (text: string, leftPx: number): ReactElement => (
    <text x={leftPx + paddingPx} y="14" textLength={boxPx(text) - 2 * paddingPx} lengthAdjust="spacingAndGlyphs">
      {text}
    </text>
  );
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={heightPx}
      viewBox={`0 0 ${width} ${heightPx}`}
      role="img"
      lang="en"
    >
      <title>{`${label}: ${verdict}`}</title>
      <rect width={width} height={heightPx} rx="3" fill={color} />
      <path d={`M3 0H${labelPx}V${heightPx}H3a3 3 0 0 1-3-3V3a3 3 0 0 1 3-3`} fill={palette.ink} />
      <g fill={palette.card} fontFamily="Verdana, DejaVu Sans, sans-serif" fontSize={fontPx}>
        {line(label, 0)}
        {line(verdict, labelPx)}
      </g>
    </svg>
  );
}
