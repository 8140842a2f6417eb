import stripAnsi from "strip-ansi";

const lineBreaks = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
/** Controls, marks that reorder text, and halves of surrogate pairs. Joiners stay, since emoji and scripts need them. */
const unsafe = /[^\P{Cc}\n]|[\p{Bidi_Control}\p{Cs}\ufeff\ufff9-\ufffb]/gu;

/** Untrusted text, made safe for a terminal. Its line breaks become `\n`. */
export function cleanText(text: string): string {
  return stripAnsi(text).replace(lineBreaks, "\n").replaceAll("\t", "  ").replace(unsafe, "");
}

/** Untrusted text, made safe and put on one line, with single spaces. */
export function cleanLine(text: string): string {
  return cleanText(text).replace(/\s+/g, " ").trim();
}

/** Finished HTML or XML, without the characters that those forbid or that would reorder the text around them. */
export function cleanMarkup(markup: string): string {
  return markup
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\p{Cs}\p{Noncharacter_Code_Point}]/gu, "\ufffd");
}
