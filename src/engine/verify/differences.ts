import { shown } from "../../text/shown.js";
import type { Findings } from "./findings.js";

/** Keys that tell a reader which element of a list is meant. */
const namingKeys = ["round_id", "agent", "market_id", "week", "date"];

/** Reports each place where published JSON differs from the recomputed JSON. It recurses no deeper than `expected`. */
export function compareJson(published: unknown, expected: unknown, where: string, findings: Findings): void {
  if (published === expected) return;
  if (!isContainer(published) || !isContainer(expected) || Array.isArray(published) !== Array.isArray(expected)) {
    findings.add(`${where} is ${described(published)}, but should be ${described(expected)}`);
    return;
  }
  if (Array.isArray(published) && Array.isArray(expected) && published.length !== expected.length) {
    findings.add(`${where} has ${published.length} items, but should have ${expected.length}`);
    return;
  }
  const unexpected = Object.keys(published).filter((key) => !Object.hasOwn(expected, key));
  for (const key of unexpected) findings.add(`${where} has the unknown key ${shown(key)}`);
  for (const [key, value] of Object.entries(expected)) {
    const found = Object.hasOwn(published, key) ? published[key] : undefined;
    if (found === value) continue;
    compareJson(
      found,
      value,
      `${where}${Array.isArray(expected) ? `[${nameOf(value) ?? key}]` : stepTo(key)}`,
      findings,
    );
  }
}

/** Compares CSV text line by line. Line endings are ignored, because git may have changed them. */
export function compareLines(published: string, expected: string, path: string, findings: Findings): void {
  const expectedLines = expected.split(/\r?\n/);
  const lines = published.split(/\r?\n/, expectedLines.length + 1);
  const sameLength = lines.length === expectedLines.length;
  for (const [index, line] of expectedLines.entries()) {
    if (lines[index] === line) continue;
    findings.add(`${path}, line ${index + 1} does not agree with the rounds: it should begin ${shown(line)}`);
    // Once a line is added or lost, every later one differs too.
    if (!sameLength) return;
  }
  if (!sameLength) findings.add(`${path} goes on after its last round`);
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

function described(value: unknown): string {
  return value === undefined ? "missing" : shown(value);
}

function stepTo(key: string): string {
  return /^[\w-]{1,60}$/.test(key) ? `.${key}` : `[${shown(key)}]`;
}

function nameOf(element: unknown): string | undefined {
  if (!isContainer(element)) return undefined;
  const key = namingKeys.find((each) => each in element);
  return key && `${key}=${shown(element[key])}`;
}
