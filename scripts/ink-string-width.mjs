// Ink's measure of text. It spares lines and borders the emoji pattern of string-width, which is slow to compile.
import stripAnsi from "strip-ansi";
import { textWidth } from "../src/ui/layout/width.js";

export default (text) => textWidth(stripAnsi(text));
