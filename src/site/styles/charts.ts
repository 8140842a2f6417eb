import { onPhones } from "./breakpoints.js";

export const chartStyles = `
svg text { color: var(--soft); fill: currentColor; font-size: 11.5px; font-weight: 400; }
svg text.zero, svg text.side { color: var(--ink); font-size: 12px; font-weight: 600; }
svg text.side { stroke: var(--paper); stroke-width: 4px; paint-order: stroke; }
svg.axis, svg.bar, .trend .plot > svg, .calibration > svg { display: block; width: 100%; overflow: visible; }
svg.bar { height: 100%; min-height: 2rem; }
line.grid { stroke: var(--rule); }
line.zero { stroke: var(--ink); }
.mark, .area { fill: currentColor; }
.strict, .likely, .line { stroke: currentColor; }
/* An agent's own colour, lightened or darkened until it shows on the paper. */
@supports (color: oklch(from currentColor l c h)) {
  .mark, .area, .strict, .likely, .line { color: oklch(from currentColor clamp(var(--darkest), l, var(--lightest)) c h); }
}
.bar .mark, .trend .plot .mark, .calibration .mark { stroke: var(--paper); stroke-width: 1.5px; }
.strict { stroke-width: 2px; stroke-linecap: round; }
.likely { stroke-width: 9px; opacity: 0.45; }
.line { fill: none; stroke-width: 2px; stroke-linejoin: round; vector-effect: non-scaling-stroke; }
.area { opacity: 0.14; }
.trend { display: flex; flex-direction: column; min-width: 0; margin-bottom: 1rem; }
.trend figcaption { order: -1; }
.trend .plot { padding: 0.4rem 0.3rem 1.3rem 3.1rem; }
.trend .plot > svg { height: clamp(11rem, 26vw, 16rem); }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(14.5rem, 100%), 1fr)); gap: 0.3rem 1.6rem; margin-top: 1rem; }
.panels .plot > svg { height: 9rem; }
.calibration > svg { max-width: 24rem; }

${onPhones} {
  .panels .plot > svg { height: 7rem; }
}
`;
