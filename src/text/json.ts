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

const escapes = /\\{1,4}(?:([nrt"])|u00(2[267]|3[c-e]))/g;
const meanings: Record<string, string> = { n: "\n", r: "", t: " ", '"': '"' };

/** A message that quotes JSON, as it was meant to be read. No escaped letter or digit is restored, so no secret is. */
export function unescaped(text: string): string {
  return text.replace(
    escapes,
    (_, name: string, hex: string) => meanings[name] ?? String.fromCharCode(Number.parseInt(hex, 16)),
  );
}
