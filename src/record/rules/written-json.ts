/** A JSON object with every value of each key, in the order written. */
export class WrittenObject {
  constructor(readonly entries: [key: string, value: unknown][]) {}

  valuesOf(key: string): unknown[] {
    return this.entries.filter(([each]) => each === key).map(([, value]) => value);
  }
}

const token = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|-?\d[\d.e+-]*/gi;

/**
 * Parses valid JSON without the two losses of `JSON.parse`, which keeps only the last value of a repeated key and rounds
 * long numbers. Objects become WrittenObjects, and any number but a safe integer becomes the string of its digits.
 */
export function parseAsWritten(json: string): unknown {
  const marked = json.replace(token, (text: string, string: string | undefined, colon: string | undefined, at) => {
    if (string === undefined) return Number.isSafeInteger(Number(text)) ? text : `"${text}"`;
    // A key's position in the text makes it unique.
    return colon ? `"${at}:${text.slice(1)}` : text;
  });
  return unmarked(JSON.parse(marked));
}

function unmarked(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(unmarked);
  return new WrittenObject(
    Object.entries(value).map(([key, each]) => [key.slice(key.indexOf(":") + 1), unmarked(each)]),
  );
}
