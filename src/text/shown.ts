export const maxShownChars = 60;

/** A value as a message may quote it: short, and on one line. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (value instanceof Date) return "a date";
  if (typeof value === "object" && value !== null) return "a set of keys and values";
  if (typeof value !== "string") return String(value);
  const text = value.length > maxShownChars ? `${value.slice(0, maxShownChars)}…` : value;
  return JSON.stringify(text).replace(/\p{Cc}/gu, "?");
}
