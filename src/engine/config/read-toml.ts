import { parse, TomlDate, TomlError, type TomlTable } from "smol-toml";
import { Refusal } from "../../contract/failure.js";
import { readText } from "../base/input/read-text.js";

const maxBytes = 256 * 1024;

export function readToml(file: string): { text: string; table: TomlTable } {
  const text = readText(file, maxBytes);
  const table = parseToml(file, text);
  // The parser reads a bare 2026-02-30 as the second of March.
  const dates = Array.isArray(table.seasons) ? table.seasons : [];
  const impossible = dates.findIndex(
    (date) => date instanceof TomlDate && !text.includes(date.toISOString().slice(0, 10)),
  );
  if (impossible >= 0) throw new Refusal(`${file}: seasons[${impossible}] is not a day of the calendar.`);
  return { text, table };
}

function parseToml(file: string, text: string): TomlTable {
  try {
    return parse(text, { maxDepth: 20 });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The rest of the message quotes the file, where someone may have pasted a key.
    const cause = error.message.split("\n")[0]?.replace("Invalid TOML document: ", "");
    throw new Refusal(`${file}, line ${error.line}, column ${error.column}: this is not valid TOML (${cause}).`);
  }
}
