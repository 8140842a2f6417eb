// Each agent's badge, and the part of its page that offers it.
import type { ReactElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { cleanMarkup } from "../../text/clean.js";
import { emsOf, shortened } from "../charts/fit-text.js";
import { palette } from "../charts/palette.js";
import { Command } from "../components/command.js";
import { useHrefOf, usePlace } from "../components/page.js";
import { Section } from "../components/parts.js";
import type { Standing } from "../data/standings.js";
import { agentPath, badgePath, hrefOf } from "../paths.js";
import type { Masthead } from "../site-data.js";
import { type SiteFile, svgSignature } from "../site-file.js";
import { standingVerdictWords } from "../verdict.js";
import { counted } from "../words.js";

const [heightPx, fontPx, paddingPx] = [20, 11, 6];
/** `emsOf` allows for the widest fonts. A badge's text is stretched to its box, so it needs only the usual width. */
const usualShareOfEms = 0.86;

export function badgeFile({ benchmark, rehearsal }: Masthead, { contestant, accuracy }: Standing): SiteFile {
  const comparison = accuracy?.vsCrowd;
  const sample = accuracy && comparison ? ` (${counted(accuracy.n, "question")})` : "";
  const inputs = {
    label: rehearsal ? `${benchmark} rehearsal` : benchmark,
    verdict: `${shortened(contestant.name, 16)} against the crowd: ${standingVerdictWords(accuracy)}${sample}`,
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

export function BadgeSection({ agent, alt }: { agent: string; alt: string }): ReactElement {
  const { masthead, words } = usePlace();
  const { say } = words;
  const { benchmark, rootAddress } = masthead;
  // A bracket would end Markdown's link early.
  const addressOf = (path: string): string =>
    `${rootAddress ?? ""}${hrefOf("", path)}`.replaceAll("(", "%28").replaceAll(")", "%29");
  const about = say("Paste this line into a Markdown file. The badge changes as results come in.");
  return (
    <Section
      title={say("A badge")}
      about={rootAddress ? about : `${about} ${say("Put this site’s address before both paths.")}`}
    >
      <img className="badge" src={useHrefOf()(badgePath(agent))} alt={alt} loading="lazy" />
      <Command>{`[![${benchmark}](${addressOf(badgePath(agent))})](${addressOf(agentPath(agent))})`}</Command>
    </Section>
  );
}
