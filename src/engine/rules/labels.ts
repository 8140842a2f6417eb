/** Puts a stranger's text on one line, so that it cannot pass for another line of a prompt. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Cuts between characters, never through one. */
export function cutText(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : [...text.slice(0, 2 * maxChars)].slice(0, maxChars).join("");
}

/** Finds an outcome as the prompt showed it, ignoring case. Gives -1 if there is none. */
export function outcomeIndexOf(outcomes: string[], label: string): number {
  const wanted = oneLine(label).toLowerCase();
  return outcomes.findIndex((outcome) => oneLine(outcome).toLowerCase() === wanted);
}
