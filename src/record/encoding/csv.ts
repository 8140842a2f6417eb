import { stringify } from "csv-stringify/sync";

/** Where a spreadsheet could see a formula start: the cell's start, or a place where some locales split cells. */
const formulaStart = /(^|[;\t\r\n])(?=[\p{Zs}"]*[=+\-@＝＋－＠])/gu;

/** Text that a spreadsheet could run as a formula gets a `'` in front. Numbers stay numbers. */
export function toCsv(rows: unknown[][], formatNumber: (value: number) => string = String): string {
  return stringify(rows, {
    record_delimiter: "\r\n",
    quoted_match: /[\r\n]/,
    cast: { boolean: String, number: formatNumber, string: (text) => text.replace(formulaStart, "$1'") },
  });
}
