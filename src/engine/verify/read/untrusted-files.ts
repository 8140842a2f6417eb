import { isUtf8 } from "node:buffer";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { messageOf } from "../../../contract/failure.js";
import type { Folder } from "../../base/folder.js";

/** Ten years at the standard rules need under half of each limit. */
export const limits = {
  fileBytes: 400_000_000,
  totalBytes: 1_000_000_000,
  totalValues: 30_000_000,
  depth: 16,
  valueBytes: 10_000_000,
};

/** Without this option zod would collect every one of a hostile file's millions of faults. */
const firstFaultOnly: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };

const [quote, backslash, comma, colon, openList, closeList, openObject, closeObject] = Buffer.from('"\\,:[]{}');

/** Reads untrusted files within one shared memory budget. Each error that it throws names the file. */
export class UntrustedFiles {
  private bytesRead = 0;
  private valuesRead = 0;

  constructor(readonly folder: Folder) {}

  bytes(path: string): Buffer {
    const size = this.folder.sizeOf(path);
    if (size === null) throw new Error(`${path} is missing`);
    if (size > limits.fileBytes) throw new Error(`${path} has ${size} bytes, over the limit of ${limits.fileBytes}`);
    this.bytesRead += size;
    if (this.bytesRead > limits.totalBytes) throw new Error(`${path} takes the files past ${limits.totalBytes} bytes`);
    return this.folder.read(path);
  }

  json<Content>(path: string, schema: z.ZodType<Content>): Content {
    return validated(path, schema, this.parse(path));
  }

  /** The file's JSON, not yet checked against a schema. */
  parse(path: string, bytes: Buffer = this.bytes(path)): unknown {
    if (!isUtf8(bytes)) throw new Error(`${path} is not UTF-8 text`);
    const keys = this.measure(path, bytes);
    const json = parseJson(path, bytes.toString());
    // JSON.parse keeps the last of two values, where a reader or another program may see the first.
    if (countKeys(json) !== keys) throw new Error(`${path} repeats a key within one object`);
    return json;
  }

  /** Checks the depth, and the number and size of the values, before JSON.parse allocates them. Returns the number of keys. */
  private measure(path: string, bytes: Buffer): number {
    let [depth, keys, lastCommaAt] = [0, 0, 0];
    let inString = false;
    for (let index = 0; index < bytes.length; index += 1) {
      const byte = bytes[index];
      if (index - lastCommaAt > limits.valueBytes)
        throw new Error(`${path} has a value of over ${limits.valueBytes} bytes`);
      if (byte === quote) inString = !inString;
      else if (inString) index += byte === backslash ? 1 : 0;
      else if (byte === comma) {
        this.valuesRead += 1;
        lastCommaAt = index;
      } else if (byte === colon) keys += 1;
      else if (byte === closeList || byte === closeObject) depth -= 1;
      else if (byte === openList || byte === openObject) {
        this.valuesRead += 2;
        depth += 1;
        if (depth > limits.depth) throw new Error(`${path} is nested more than ${limits.depth} deep`);
      }
    }
    if (this.valuesRead > limits.totalValues)
      throw new Error(`${path} takes the files past ${limits.totalValues} values`);
    return keys;
  }
}

function countKeys(json: unknown): number {
  if (typeof json !== "object" || json === null) return 0;
  const members: unknown[] = Array.isArray(json) ? json : Object.values(json);
  return members.reduce<number>((keys, member) => keys + countKeys(member), members === json ? 0 : members.length);
}

/** Returns the JSON itself, not zod's copy, which would lack unknown keys and labels such as `__proto__`. */
export function validated<Content>(path: string, schema: z.ZodType<Content>, json: unknown): Content {
  const issue = schema.safeParse(json, firstFaultOnly).error?.issues[0];
  if (!issue) return json as Content;
  throw new Error(`${path}: ${toDotPath(issue.path).slice(0, 200) || "its content"}: ${issue.message}`);
}

function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`${path} is not JSON: ${messageOf(error)}`);
  }
}
