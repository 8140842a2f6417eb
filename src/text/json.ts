/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The JSON object that the text holds, or null. Other text is not parsed, since a flood of failures would be slow. */
export function parseObject(text: string): unknown {
  return text.trimStart().startsWith("{") ? (parseJson(text) ?? null) : null;
}
