// A message is a whole sentence or label of the site, in English and in ICU's syntax. Its text is its key in each translation.
import type { Interval } from "../contract/standings.js";

export type Message = string & { readonly isMessage: true };

/** Only a literal can be found in the source and translated, so text that was put together is refused. */
export type Translatable<Text extends string> = Text extends Message ? Text : string extends Text ? never : Text;

/** Marks a message that is said elsewhere, such as one in a table. */
export function message<const Text extends string>(english: Translatable<Text>): Message {
  return english as string as Message;
}

/** One language's sentences and figures, as plain text. */
export interface Wording {
  say<const Text extends string>(english: Translatable<Text>, values?: Record<string, string | number>): string;
  /** A figure from `format.ts`, with the language's separators and percent sign. So all languages round alike. */
  figure(formatted: string): string;
  /** `0.076 to 0.091`, or a dash. */
  range(interval: Interval | null | undefined, formatEnd: (end: number) => string): string;
}
