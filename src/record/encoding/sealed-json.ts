import { compareText } from "../../text/order.js";

/**
 * JSON as a sealed file holds it: one space a level, keys by code point, no final newline. JSON.stringify cannot
 * write it, because objects put keys such as "2" and "10" first and in numeric order.
 */
export function toSealedJson(value: unknown, indent = ""): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent} `;
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const members = Array.isArray(value)
    ? value.map((element) => toSealedJson(element, inner))
    : Object.entries(value)
        .sort(([left], [right]) => compareText(left, right))
        .map(([key, member]) => `${JSON.stringify(key)}: ${toSealedJson(member, inner)}`);
  if (members.length === 0) return `${open}${close}`;
  return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
}
