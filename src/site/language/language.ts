// A language as its file in data/languages gives it. `Intl` differs between Node's versions, and pages must not.
import { monthNames } from "../../text/calendar.js";

export interface Language {
  /** Its tag, which is also its folder on the site: `hi`. */
  code: string;
  /** In the language itself. */
  name: string;
  decimalMark: string;
  groupMark: string;
  /** The digits in a number's last group, and in each group before it. */
  groupSizes: [last: number, others: number];
  /** `#` stands for the number. */
  percent: string;
  months: string[];
  shortMonths: string[];
  /** By their English. */
  messages: Record<string, string>;
}

export const english: Language = {
  code: "en",
  name: "English",
  decimalMark: ".",
  groupMark: ",",
  groupSizes: [3, 3],
  percent: "#%",
  months: monthNames,
  shortMonths: monthNames.map((name) => name.slice(0, 3)),
  messages: {},
};
