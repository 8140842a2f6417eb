import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { messageOf, Refusal } from "../../../contract/failure.js";

/** A UTF-8 file's text, without its byte-order mark. Any other file is refused. */
export function readText(path: string, maxBytes: number): string {
  const bytes = readBytes(path, maxBytes);
  const text = new TextDecoder().decode(bytes);
  if (isUtf8(bytes) && !text.includes("\0")) return text;
  const line = text.slice(0, text.search(/[\0\uFFFD]/)).split("\n").length;
  throw new Refusal(`${path}, line ${line}: this is not UTF-8 text. Save the file as UTF-8.`);
}

function readBytes(path: string, maxBytes: number): Buffer {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new Refusal(`${path} does not exist. Check the path.`);
    if (!stats.isFile()) throw new Refusal(`${path} is not a regular file. Check the path.`);
    if (stats.size > maxBytes) {
      throw new Refusal(`${path} has ${stats.size} bytes, over the limit of ${maxBytes}. Use a smaller file.`);
    }
    return readFileSync(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${path} cannot be read (${messageOf(error)}). Check the path and its permissions.`);
  }
}
