import { onPhones } from "./breakpoints.js";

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

export const tableStyles = `
.table { position: relative; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.95rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.5rem 0.6rem; border-bottom: 1px solid var(--rule); font-weight: 400; text-align: left; }
th:first-child { padding-left: 0; min-width: 6.5rem; }
tr > :last-child { padding-right: 0; }
td { min-width: 5.5rem; }
thead th { border-color: var(--soft); color: var(--soft); font-size: 0.8rem; font-weight: 600; vertical-align: bottom; }
.figure { min-width: 0; text-align: right; overflow-wrap: normal; }
td.figure { white-space: nowrap; }
td a code { overflow-wrap: normal; }
tr:target { background: var(--notice); }
th.axis { width: 32%; min-width: 15rem; padding-block: 0; }
td.plot { height: 3.3rem; padding-block: 0; }
details { margin-top: 0.4rem; }
summary { width: fit-content; padding: 0.2rem 0; color: var(--soft); font-size: 0.8rem; cursor: pointer; }
details table { max-width: 44rem; font-size: 0.85rem; }
details th, details td { padding-block: 0.2rem; }
.questions section { margin-top: 1.8rem; }
.questions h2 { font-size: 1.15rem; }
.questions table { table-layout: fixed; }
.questions thead th:nth-child(2) { width: 18%; }
.questions thead th:nth-child(3) { width: 32%; }
${onPhones} {
  table { font-size: 0.9rem; }
  th, td { padding-inline: 0.4rem; }
  td { min-width: 4.5rem; }
  thead th.figure { overflow-wrap: anywhere; }
  thead th:lang(ta) { font-size: 0.68rem; }
  table:lang(ta):not(.stacked) :is(th, td) { min-width: 0; padding-inline: 0.25rem; }
  table:not(.stacked, .blocks) td:last-child:not(.figure) { min-width: 7.2rem; }
${rowsAsBlocks(".stacked")}}
${rowsAsBlocks(".blocks")}`;
