/** Puts untrusted text on one line, so that it cannot pass for another line of a prompt. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** Cuts text to `maxChars` code points, never through a surrogate pair. */
export function cutText(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : [...text.slice(0, 2 * maxChars)].slice(0, maxChars).join("");
}
