/** The parsed value, or undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object that the text holds, or null. Only text that starts with `{` is parsed, since failures are slow. */
export function parseObject(text: string): unknown {
  return text.trimStart().startsWith("{") ? (parseJson(text) ?? null) : null;
}

/** Control characters that `JSON.stringify` leaves unescaped and a terminal would act on. */
const rawControls = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/** JSON with terminal controls escaped. It parses back to the same value. */
export function safeJson(value: unknown, indent = 0): string {
  const escaped = (control: string): string => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(rawControls, escaped);
}

/** Only here is a backslash taken for an escape. Elsewhere it may be part of a path. The end may have been cut off. */
const quoted = /"(?:[^"\\]|\\.)*"?/gs;
const escapes = /\\{1,4}(?:([nrt"])|u00(2[267]|3[c-e]))/g;
const meanings: Record<string, string> = { n: "\n", r: " ", t: " ", '"': '"' };

/**
 * A redacted message that quotes JSON, as it was meant to be read. It must be redacted already, since a secret with a
 * backslash would no longer be recognised. It is redacted again, since an escape may have hidden one.
 */
export function unescaped(redacted: string, redact: (text: string) => string): string {
  const meaningOf = (_: string, name: string, hex: string): string =>
    meanings[name] ?? String.fromCharCode(Number.parseInt(hex, 16));
  return redact(redacted.replace(quoted, (text) => text.replace(escapes, meaningOf)));
}

/** Older releases stored a vendor's message with its escapes. Only line breaks are restored, which join nothing. */
export function withLineBreaks(stored: string): string {
  return stored.replace(quoted, (text) => text.replace(/\\{1,4}n/g, "\n"));
}
