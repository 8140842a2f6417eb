// All that a page needs to speak one language.
import * as pluralRules from "make-plural/cardinals";
import { createElement, type ReactNode } from "react";
import { createIntl, createIntlCache } from "react-intl/server";
import type { Interval } from "../../contract/standings.js";
import { dateOf, dayMs, hourMs, minuteMs, secondMs } from "../../contract/units.js";
import { formatBrier, formatGrouped, formatTime, noFigure } from "../../text/format.js";
import type { Translatable, Wording } from "../../text/message.js";
import { formatDifference } from "../../text/standings.js";
import { english, type Language } from "./language.js";

/** What a tag of a message becomes, such as a link around its text. */
type Tag = (text: ReactNode[]) => ReactNode;

export interface Words extends Wording {
  code: string;
  name: string;
  /** For a message with tags, or with elements among its values. `em`, `strong` and `code` need no value. */
  rich<const Text extends string>(english: Translatable<Text>, values?: Record<string, ReactNode | Tag>): ReactNode;
  /** `1,214`. */
  count(count: number): string;
  /** A Brier score, or a dash. */
  score(brier: number | null | undefined): string;
  /** A difference between Brier scores. */
  gap(difference: number): string;
  gapRange(interval: Interval | null | undefined): string;
  /** `Claude, Codex and Grok`. */
  list(items: readonly string[]): string;
  /** `2026-10` as `October`. */
  monthName(month: string): string;
  /** `2026-10` as `October 2026`. */
  month(month: string): string;
  longDate(date: string): string;
  shortDate(date: string): string;
  /** `9 Oct 2026, 14:02 UTC`. */
  moment(atMs: number): string;
  /** In its one largest unit: `3 hours`. */
  duration(spanMs: number): string;
}

const tags = Object.fromEntries(
  ["em", "strong", "code"].map((name): [string, Tag] => [name, (text) => createElement(name, null, ...text)]),
);

export function wordsIn(language: Language): Words {
  const { code, name, months, shortMonths } = language;
  const figure = figureIn(language);
  const count = (whole: number): string => figure(formatGrouped(whole));
  const format = formatterOf(language, count);
  const say: Words["say"] = (text, values) => format(text, values) as string;
  const range: Words["range"] = (interval, formatEnd) =>
    interval
      ? say("{low} to {high}", { low: figure(formatEnd(interval[0])), high: figure(formatEnd(interval[1])) })
      : noFigure;
  const nameIn = (names: string[], month: string): string => names[Number(month.slice(5, 7)) - 1] ?? "";
  const dateWith = (names: string[], date: string): string =>
    say("{day} {month} {year}", { day: Number(date.slice(8)), month: nameIn(names, date), year: date.slice(0, 4) });
  return {
    ...{ code, name, say, figure, count, range },
    rich: (text, values) => format(text, { ...tags, ...values }),
    score: (brier) => figure(formatBrier(brier ?? null, 4)),
    gap: (difference) => figure(formatDifference(difference)),
    gapRange: (interval) => range(interval, formatDifference),
    list: (items) =>
      items.length < 2
        ? items.join("")
        : say("{others} and {last}", { others: items.slice(0, -1).join(", "), last: items.at(-1) ?? "" }),
    monthName: (month) => nameIn(months, month),
    month: (month) => say("{month} {year}", { month: nameIn(months, month), year: month.slice(0, 4) }),
    longDate: (date) => dateWith(months, date),
    shortDate: (date) => dateWith(shortMonths, date),
    moment: (atMs) => `${dateWith(shortMonths, dateOf(atMs))}, ${formatTime(atMs).slice(0, 5)} UTC`,
    duration: (spanMs) => {
      const whole = (unitMs: number): { count: number } => ({ count: Math.max(0, Math.floor(spanMs / unitMs)) });
      if (spanMs < 2 * minuteMs) return say("{count, plural, one {# second} other {# seconds}}", whole(secondMs));
      if (spanMs < 2 * hourMs) return say("{count, plural, one {# minute} other {# minutes}}", whole(minuteMs));
      if (spanMs < 2 * dayMs) return say("{count, plural, one {# hour} other {# hours}}", whole(hourMs));
      return say("{count, plural, one {# day} other {# days}}", whole(dayMs));
    },
  };
}

export const englishWords: Words = wordsIn(english);

function figureIn({ decimalMark, groupMark, groupSizes: [last, others], percent }: Language): Words["figure"] {
  const groupEnds = new RegExp(`\\B(?=(\\d{${others}})*\\d{${last}}$)`, "g");
  return (formatted) =>
    formatted.replace(/(\d+(?:,\d+)*)(?:\.(\d+))?(%)?/g, (_, whole: string, fraction?: string, sign?: string) => {
      const grouped = whole.includes(",") ? whole.replaceAll(",", "").replace(groupEnds, groupMark) : whole;
      const number = fraction ? grouped + decimalMark + fraction : grouped;
      return sign ? percent.replace("#", number) : number;
    });
}

/** `react-intl`, with bundled plural rules and the language's own numbers in the place of `Intl`'s. */
function formatterOf(
  { code, messages }: Language,
  count: Words["count"],
): (english: string, values?: Record<string, ReactNode | Tag>) => ReactNode {
  // biome-ignore lint/performance/noDynamicNamespaceImportAccess: every language is bundled, so that adding one takes no code
  const select = pluralRules[code.split("-")[0] as keyof typeof pluralRules];
  const formatters = { getNumberFormat: () => ({ format: count }), getPluralRules: () => ({ select }) };
  const onError = (error: { code: string }): void => {
    // Node need not know the language. A message that an upgrade has just reworded is said in English.
    if (error.code !== "MISSING_DATA" && error.code !== "MISSING_TRANSLATION") throw error;
  };
  const intl = createIntl({ locale: code, messages, onError }, createIntlCache());
  // Most messages are plain text, and a long record says them a million times.
  return (text, values) =>
    /[{<]/.test(text)
      ? intl.formatMessage({ id: text, defaultMessage: text }, values, { formatters } as never)
      : messages[text] || text;
}
