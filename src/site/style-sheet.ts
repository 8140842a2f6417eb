// The site's only styles. The content security policy allows none inside a page.

/** A wide table becomes a block for each row, in which every cell carries its column's name. */
const rowsAsBlocks = (
  table: string,
): string => `${table}, ${table} thead, ${table} tbody, ${table} thead tr { display: block; }
${table} thead th:not(.axis) { position: absolute; clip-path: inset(50%); width: 1px; min-width: 0; height: 1px; padding: 0; overflow: hidden; }
${table} th.axis { display: block; width: auto; padding: 0; }
${table} tbody tr { display: flex; flex-wrap: wrap; gap: 0.35rem 0.4rem; padding: 0.75rem 0; border-bottom: 1px solid var(--rule); }
${table} tbody th, ${table} tbody td { flex: 1 1 auto; min-width: 0; padding: 0; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
${table} tbody th, ${table} tbody td.plot, ${table} tbody td.wide { flex-basis: 100%; }
${table} tbody td.figure { flex: 1 1 3.6rem; min-width: fit-content; }
${table} td.plot { height: 1.7rem; }
${table} svg.bar { min-height: 0; }
${table} td[data-label]::before { content: attr(data-label); display: block; color: var(--soft); font-size: 0.7rem; font-weight: 500; line-height: 1.3; }
${table} td.wide::before, ${table} td.wide small { display: inline; margin-right: 0.5rem; }
${table} td.wide small { margin-left: 0.5rem; }
`;

export const styleSheet = `
:root {
  color-scheme: light dark;
  --paper: #fbf9f4; --card: #fff; --ink: #1c1b19; --soft: #5c5850; --rule: #ddd8cc; --link: #17548f; --good: #14693c;
  --notice: #fdf0cf; --darkest: 0; --lightest: 0.66;
  --serif: Charter, "Bitstream Charter", "Iowan Old Style", "Sitka Text", Cambria, Georgia, serif;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --paper: #16171a; --card: #1f2125; --ink: #ecebe6; --soft: #a9a8a2; --rule: #36383d; --link: #8fbdf0; --good: #6fd39a;
    --notice: #3a3116; --darkest: 0.68; --lightest: 1;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0; background: var(--paper); color: var(--ink); overflow-wrap: anywhere;
  font: 1rem/1.5 system-ui, -apple-system, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif;
}
main, .masthead, footer p { width: min(68rem, 100% - clamp(2rem, 6vw, 5rem)); margin-inline: auto; }
h1, h2, h3, p, dl, dd, ol, ul, figure, blockquote { margin: 0; padding: 0; }
h1, h2, .verdict, .lead, .brand, blockquote { font-family: var(--serif); }
h1 { font-size: clamp(1.9rem, 4.4vw, 2.9rem); line-height: 1.1; letter-spacing: -0.015em; text-wrap: balance; }
h2 { font-size: 1.45rem; line-height: 1.25; }
h3 { font-size: 1rem; }
a { color: var(--link); text-decoration-thickness: 1px; text-underline-offset: 0.18em; }
a:hover { text-decoration-thickness: 2px; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
small { display: block; color: var(--soft); font: 400 0.8rem/1.35 system-ui, -apple-system, "Segoe UI", Roboto, Arial, sans-serif; }
small strong { color: var(--ink); }
code, pre { font: 0.86rem/1.5 ui-monospace, SFMono-Regular, Menlo, Consolas, monospace; }
small code { font-size: inherit; }
pre { margin: 0.6rem 0 1.2rem; padding: 0.8rem 1rem; max-width: 54rem; white-space: pre-wrap; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; }
.command { user-select: all; }
.unseen, .skip:not(:focus) { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
.skip { display: block; padding: 0.5rem 1rem; }

.rehearsal { padding: 0.45rem 1rem; background: var(--notice); font-size: 0.875rem; text-align: center; }
.masthead { display: flex; flex-wrap: wrap; gap: 0.2rem 2rem; align-items: baseline; justify-content: space-between; padding: 0.9rem 0 0.6rem; border-bottom: 2px solid var(--ink); }
.brand { color: inherit; font-size: 1.3rem; font-weight: 700; text-decoration: none; }
.masthead nav { display: flex; flex-wrap: wrap; gap: 0 1.3rem; font-size: 0.9rem; }
.masthead nav a { padding: 0.2rem 0; color: var(--soft); text-decoration: none; }
.masthead nav a:hover, .masthead nav a[aria-current] { color: var(--ink); text-decoration: underline 2px; text-underline-offset: 0.4em; }
footer p { margin-top: 4rem; padding: 1rem 0 2.5rem; border-top: 1px solid var(--rule); color: var(--soft); font-size: 0.85rem; }

.heading { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.6rem; margin: 2.2rem 0 1.4rem; }
.kind { color: var(--soft); font-size: 0.8rem; font-weight: 600; letter-spacing: 0.06em; text-transform: uppercase; }
.verdict { max-width: 54rem; font-size: clamp(1.25rem, 2.4vw, 1.6rem); font-weight: 700; line-height: 1.3; color: var(--link); text-wrap: pretty; }
.lead { max-width: 54rem; font-size: clamp(1.1rem, 2vw, 1.3rem); line-height: 1.35; }
.about { max-width: 54rem; color: var(--soft); font-size: 0.925rem; }
.about em { color: var(--ink); }
.notice { margin: 1rem 0; padding: 0.7rem 1rem; max-width: 54rem; background: var(--notice); border-radius: 6px; }
.more { margin-top: 0.7rem; font-size: 0.9rem; }
.links { display: flex; flex-wrap: wrap; gap: 0.2rem 1.1rem; }
.rationale { white-space: pre-line; }
.better { color: var(--good); }
section { min-width: 0; margin-top: 2.8rem; }
.heading + section { margin-top: 1.8rem; }
section > h2 { margin-bottom: 0.25rem; }
section > p { max-width: 54rem; margin-bottom: 0.7rem; }
section > h3 { margin-top: 1rem; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 0 3.5rem; }
.list { max-width: 54rem; }
.neighbours { display: flex; margin-top: 2.5rem; }
.newer { margin-left: auto; }

.table { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.95rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.5rem 0.6rem; border-bottom: 1px solid var(--rule); font-weight: 400; text-align: left; }
th:first-child { padding-left: 0; min-width: 6.5rem; }
tr > :last-child { padding-right: 0; }
td { min-width: 5.5rem; }
thead th { border-color: var(--soft); color: var(--soft); font-size: 0.8rem; font-weight: 600; vertical-align: bottom; }
.figure { min-width: 0; text-align: right; overflow-wrap: normal; }
td.figure { white-space: nowrap; }
tr:target { background: var(--notice); }
th.axis { width: 32%; min-width: 15rem; padding-block: 0; }
td.plot { height: 3.3rem; padding-block: 0; }
details { margin-top: 0.4rem; }
summary { width: fit-content; padding: 0.2rem 0; color: var(--soft); font-size: 0.8rem; cursor: pointer; }
details table { max-width: 44rem; font-size: 0.85rem; }
details th, details td { padding-block: 0.2rem; }
.agent { color: inherit; font-weight: 600; text-decoration-color: var(--rule); }
.swatch { width: 0.65em; height: 0.65em; margin-right: 0.45em; }

dl.terms { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0.8rem 2.2rem; margin-top: 0.9rem; padding: 1rem 1.2rem; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; font-size: 0.85rem; }
dl.terms dt, dl.list dt { font-weight: 600; }
dl.terms dd { color: var(--soft); }
dl.figures { display: flex; flex-wrap: wrap; gap: 0.8rem clamp(1.6rem, 5vw, 3.5rem); margin: 1rem 0; padding: 0.9rem 0; border-block: 1px solid var(--rule); }
dl.figures dt { color: var(--soft); font-size: 0.8rem; font-weight: 600; }
dl.figures dd { font-size: clamp(1.25rem, 3vw, 1.7rem); font-weight: 600; line-height: 1.25; font-variant-numeric: tabular-nums; }
dl.list > div, .timeline > li { display: grid; grid-template-columns: 11.5rem minmax(0, 1fr); gap: 0.1rem 1.5rem; max-width: 54rem; padding: 0.6rem 0; border-bottom: 1px solid var(--rule); }
.timeline { list-style: none; }
.timeline > li { padding: 0.9rem 0; }
.timeline h2 { margin-bottom: 0.2rem; font-size: 1.2rem; }
.timeline .about { margin-top: 0.3rem; }
.when { font-size: 0.9rem; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: 1rem; margin-top: 0.8rem; list-style: none; }
.cards > li { padding: 1rem 1.1rem; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; }
.picks { grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); }
.picks > li { display: grid; grid-template-columns: minmax(0, 1fr) auto; align-content: start; gap: 0.6rem; }
.picks > li > :not(h3, .outcome) { grid-column: 1 / -1; margin: 0; }
.outcome { font-weight: 600; }
.pick { font-size: 1.35rem; font-weight: 600; line-height: 1.3; }
.picks blockquote { font-size: 1.1rem; font-style: italic; }
.picks .rationale { color: var(--soft); font-size: 0.925rem; }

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

@media screen and (max-width: 46rem) {
  .masthead nav { gap: 0 1rem; }
  .heading { margin-top: 1.5rem; }
  dl.list > div, .timeline > li { grid-template-columns: minmax(0, 1fr); }
  table { font-size: 0.9rem; }
  th, td { padding-inline: 0.4rem; }
  td { min-width: 4.5rem; }
  table:not(.stacked, .blocks) td:last-child:not(.figure) { min-width: 7.2rem; }
  .panels .plot > svg { height: 7rem; }
${rowsAsBlocks(".stacked")}}
${rowsAsBlocks(".blocks")}@media print {
  :root { --paper: #fff; font-size: 12px; }
  nav, .masthead nav, .neighbours, .more, details:not([open]) { display: none; }
  .table { overflow: visible; }
  .rehearsal, .notice { border: 1px solid; }
  tr, figure, .cards > li, dl.terms { break-inside: avoid; }
  h2, .about { break-after: avoid; }
  a { color: inherit; text-decoration: none; }
}
`;
