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
