import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { cleanMarkup } from "../../text/clean.js";
import { emsOf, shortened, wrapped } from "../charts/fit-text.js";
import { palette } from "../charts/palette.js";
import { baselineMark, isBaseline } from "../components/caveats.js";
import { each } from "../components/page.js";
import type { Standing } from "../data/standings.js";
import { counted } from "../labels.js";
import { badgePath } from "../paths.js";
import type { Masthead } from "../site-data.js";
import { type SiteFile, svgSignature } from "../site-file.js";
import { standingVerdictWords } from "../verdict.js";

const [labelPx, linePx, fontPx, paddingPx] = [20, 15, 11, 6];
/** It fits a phone without shrinking. */
const mostWidthPx = 300;
/** `emsOf` allows for the widest fonts. A badge's text is stretched to its box, so it needs only the usual width. */
const usualShareOfEms = 0.86;

export function badgeFile(
  { benchmark, rehearsal, hasStandardRules }: Masthead,
  { contestant, accuracy }: Standing,
): SiteFile {
  const comparison = accuracy?.vsCrowd;
  const notes = [
    accuracy && comparison && counted(accuracy.n, "question"),
    isBaseline(contestant) && baselineMark,
    contestant.isRetired && "retired",
    !hasStandardRules && "not the standard rules",
  ].filter(Boolean);
  const inputs = {
    label: rehearsal ? `${benchmark} rehearsal` : benchmark,
    verdict: `${shortened(contestant.name, 16)} against the crowd: ${standingVerdictWords(accuracy)}`,
    scope: notes.join("; "),
    color: !comparison?.confirmed ? palette.soft : comparison.verdict === "better" ? palette.good : palette.bad,
  };
  const content = (): string => `${svgSignature}${cleanMarkup(renderToStaticMarkup(<Badge {...inputs} />))}\n`;
  return { path: badgePath(contestant.key), inputs, signature: svgSignature, content };
}

function Badge({
  label,
  verdict,
  scope,
  color,
}: Record<"label" | "verdict" | "scope" | "color", string>): ReactElement {
  const textPx = (text: string): number => Math.round(emsOf(text) * usualShareOfEms * fontPx);
  const mostEms = (mostWidthPx - 2 * paddingPx) / (usualShareOfEms * fontPx);
  const lines = [label, ...[verdict, scope].filter(Boolean).flatMap((text) => wrapped(text, mostEms))];
  const width = Math.max(...lines.map(textPx)) + 2 * paddingPx;
  const height = labelPx + (lines.length - 1) * linePx + 6;
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      lang="en"
    >
      <title>{`${label}: ${verdict}${scope && ` (${scope})`}`}</title>
      <rect width={width} height={height} rx="3" fill={color} />
      <path d={`M0 3a3 3 0 0 1 3-3H${width - 3}a3 3 0 0 1 3 3V${labelPx}H0`} fill={palette.ink} />
      <g fill={palette.card} fontFamily="Verdana, DejaVu Sans, sans-serif" fontSize={fontPx}>
        {each(lines, (text, index) => (
          <text
            x={paddingPx}
            y={index === 0 ? 14 : labelPx + index * linePx - 1}
            textLength={textPx(text)}
            lengthAdjust="spacingAndGlyphs"
          >
            {text}
          </text>
        ))}
      </g>
    </svg>
  );
}
