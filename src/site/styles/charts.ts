import { onPhones } from "./breakpoints.js";

export type Palette = Record<"paper" | "ink" | "soft" | "rule", string>;

/** How a chart is drawn, on a page and in a file of its own. */
export function drawingStyles({ paper, ink, soft, rule }: Palette): string {
  return `
svg text { fill: ${soft}; font-size: 11.5px; font-weight: 400; }
svg text.zero, svg text.side { fill: ${ink}; font-size: 12px; font-weight: 600; }
svg text.side { stroke: ${paper}; stroke-width: 4px; stroke-linejoin: round; paint-order: stroke; }
line.grid { stroke: ${rule}; }
line.zero { stroke: ${ink}; }
.mark, .area { fill: currentColor; }
.strict, .likely, .line { stroke: currentColor; }
.dot { stroke: ${paper}; stroke-width: 1.5px; }
.strict { stroke-width: 2px; stroke-linecap: round; }
.likely { stroke-width: 9px; opacity: 0.45; }
.line { fill: none; stroke-width: 2px; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.area { opacity: 0.14; }
`;
}

export const chartStyles = `${drawingStyles({ paper: "var(--paper)", ink: "var(--ink)", soft: "var(--soft)", rule: "var(--rule)" })}
svg text { color: var(--soft); }
svg.axis, svg.bar, .trend .plot > svg, .calibration > svg { display: block; width: 100%; overflow: visible; }
svg.bar { height: 100%; min-height: 2rem; }
/* An agent's own colour, lightened or darkened until it shows on the paper. */
@supports (color: oklch(from currentColor l c h)) {
  .mark, .area, .strict, .likely, .line { color: oklch(from currentColor clamp(var(--darkest), l, var(--lightest)) c h); }
}
.trend { display: flex; flex-direction: column; min-width: 0; margin-bottom: 1rem; }
.trend figcaption { order: -1; }
.trend .plot { padding: 0.4rem 0.3rem 1.3rem 3.1rem; }
html:not([lang="en"]) .trend .plot { padding-left: 4.4rem; }
.trend .plot > svg { height: clamp(11rem, 26vw, 16rem); }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(14.5rem, 100%), 1fr)); gap: 0.3rem 1.6rem; margin-top: 1rem; }
.panels .plot > svg { height: 9rem; }
.calibration > svg { max-width: 24rem; }
.under-chart { display: flex; flex-wrap: wrap; gap: 0 1.2rem; align-items: baseline; }
.under-chart > details[open] { flex-basis: 100%; min-width: 0; }
.chart-link { display: inline-block; padding: 0.2rem 0; font-size: 0.8rem; }
@media print { .chart-link { display: none; } }

${onPhones} {
  .panels .plot > svg { height: 7rem; }
}
`;
