// Colours, type, the frame and the parts that every page uses.
import { onPhones } from "./breakpoints.js";

export const baseStyles = `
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
main, .masthead, .translated, footer { width: min(68rem, 100% - clamp(2rem, 6vw, 5rem)); margin-inline: auto; }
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
.badge { display: block; max-width: 100%; }
.command { user-select: all; }
.unseen, .skip:not(:focus) { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); white-space: nowrap; }
.skip { display: block; padding: 0.5rem 1rem; }

.rehearsal { padding: 0.45rem 1rem; background: var(--notice); font-size: 0.875rem; text-align: center; }
.masthead { display: flex; flex-wrap: wrap; gap: 0.1rem 1.5rem; align-items: baseline; justify-content: space-between; padding: 0.8rem 0 0.45rem; border-bottom: 2px solid var(--ink); }
.brand { color: inherit; font-size: 1.3rem; font-weight: 700; text-decoration: none; }
.masthead nav { display: flex; flex-wrap: wrap; gap: 0 1.4rem; width: 100%; font-size: 0.9rem; }
.masthead nav.languages { gap: 0 0.9rem; width: auto; font-size: 0.85rem; }
.masthead nav a { padding: 0.2rem 0; color: var(--soft); text-decoration: none; }
.masthead nav a:hover, .masthead nav a[aria-current] { color: var(--ink); text-decoration: underline 2px; text-underline-offset: 0.4em; }
.translated { padding-top: 0.5rem; color: var(--soft); font-size: 0.85rem; }
footer { margin-top: 4rem; padding: 1rem 0 2.5rem; border-top: 1px solid var(--rule); color: var(--soft); font-size: 0.85rem; }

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

.agent { color: inherit; font-weight: 600; text-decoration-color: var(--rule); }
.swatch { width: 0.65em; height: 0.65em; margin-right: 0.45em; }

dl.terms { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); gap: 0.8rem 2.2rem; margin-top: 0.9rem; padding: 1rem 1.2rem; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; font-size: 0.85rem; }
dl.terms dt, dl.list dt { font-weight: 600; }
dl.terms dd { color: var(--soft); }
dl.figures { display: flex; flex-wrap: wrap; gap: 0.8rem clamp(1.6rem, 5vw, 3.5rem); margin: 1rem 0; padding: 0.9rem 0; border-block: 1px solid var(--rule); }
dl.figures dt { color: var(--soft); font-size: 0.8rem; font-weight: 600; }
dl.figures dd { font-size: clamp(1.25rem, 3vw, 1.7rem); font-weight: 600; line-height: 1.25; font-variant-numeric: tabular-nums; }
dl.list > div, .timeline > li { display: grid; grid-template-columns: 11.5rem minmax(0, 1fr); gap: 0.1rem 1.5rem; max-width: 54rem; padding: 0.6rem 0; border-bottom: 1px solid var(--rule); }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr)); gap: 1rem; margin-top: 0.8rem; list-style: none; }
.cards > li { padding: 1rem 1.1rem; background: var(--card); border: 1px solid var(--rule); border-radius: 6px; }
/* Devanagari and Tamil have marks above and below the line, joins that spacing breaks, and no italics. */
main:is(:lang(hi), :lang(ta)) { --serif: system-ui, sans-serif; }
:is(:lang(hi), :lang(ta)):is(body, small) { line-height: 1.65; }
:is(:lang(hi), :lang(ta)):is(h1, h2, .verdict, .lead, .kind) { line-height: 1.45; letter-spacing: 0; }
:is(:lang(hi), :lang(ta)) em { font-style: normal; font-weight: 600; }
:root:lang(ta) { font-size: 93.75%; }
h1:lang(ta) { font-size: clamp(1.45rem, 3.4vw, 2.3rem); }
h2:lang(ta), .verdict:lang(ta) { font-size: clamp(1.1rem, 2vw, 1.35rem); }
.lead:lang(ta) { font-size: clamp(1rem, 1.7vw, 1.15rem); }

${onPhones} {
  .masthead { column-gap: 0.5rem; }
  .brand { font-size: 1.1rem; }
  .masthead nav { gap: 0 1rem; }
  .masthead nav.languages { gap: 0 0.6rem; font-size: 0.8rem; }
  .heading { margin-top: 1.5rem; }
  dl.list > div, .timeline > li { grid-template-columns: minmax(0, 1fr); }
}
`;
