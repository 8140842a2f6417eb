// Replaces string-width inside Ink (see scripts/dependency-patches.mjs). That library compiles a large emoji pattern on
// first use, which this avoids for as long as the text is plain.
import stripAnsi from "strip-ansi";
import { textWidth } from "../layout/width.js";

export function stringWidth(text: string): number {
  return textWidth(stripAnsi(text));
}
