export type Optional<Part> = Part | null | undefined | false;

/** Joins short phrases on one line, leaving out the empty ones. */
export function phrases(...parts: Optional<string>[]): string {
  return parts.filter(Boolean).join(" · ");
}
