import { closeSync, constants, type Dirent, fstatSync, opendirSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { parseObject } from "../../../../text/json.js";

/** The files are read in one turn of the event loop, so these keep that turn short. */
const limits = { entries: 500, bytes: 16 * 1024 * 1024, lines: 20_000 };
const maxParsedChars = 2 * 1024 * 1024;
/** A shorter line takes about as long to check. */
const leastCharsPerLine = 1024;

/**
 * The records that a CLI keeps of its sessions, read once its processes are dead. The agent could have put anything in
 * that folder, so links and special files are passed over and the work is bounded.
 */
export class SessionFiles {
  /** Each file's lines, by its path under the folder. Only their ASCII is decoded rightly, until they are parsed. */
  readonly files = new Map<string, string[]>();
  /** False once a limit or an error has left something unread. */
  isWhole: boolean;
  #parsedChars = 0;

  constructor(root: string | null, wantedPath: RegExp) {
    try {
      this.isWhole = root !== null && this.#readAll(root, wantedPath);
    } catch {
      this.isWhole = false;
    }
  }

  /** Null if the line is not a JSON object, or is past the limit. */
  parse(line: string): unknown {
    const parsedChars = this.#parsedChars + Math.max(line.length, leastCharsPerLine);
    if (parsedChars > maxParsedChars) {
      this.isWhole = false;
      return null;
    }
    this.#parsedChars = parsedChars;
    return parseObject(Buffer.from(line, "latin1").toString());
  }

  #readAll(root: string, wantedPath: RegExp): boolean {
    const left = { ...limits };
    const dirs = [""];
    for (const dir of dirs) {
      for (const entry of entriesOf(join(root, dir))) {
        const path = join(dir, entry.name);
        left.entries -= 1;
        if (entry.isDirectory()) dirs.push(path);
        if (entry.isFile() && wantedPath.test(path)) {
          const text = tailOf(join(root, path), left.bytes);
          const lines = text.split("\n", left.lines);
          this.files.set(path, lines);
          left.bytes -= text.length;
          left.lines -= lines.length;
        }
        if (Object.values(left).includes(0)) return false;
      }
    }
    return true;
  }
}

function* entriesOf(path: string): Generator<Dirent> {
  const dir = opendirSync(path);
  try {
    for (let entry = dir.readSync(); entry; entry = dir.readSync()) yield entry;
  } finally {
    dir.closeSync();
  }
}

function tailOf(file: string, maxBytes: number): string {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const { size } = fstatSync(fd);
    const buffer = Buffer.allocUnsafe(Math.min(size, maxBytes));
    return buffer.toString("latin1", 0, readSync(fd, buffer, 0, buffer.length, size - buffer.length));
  } finally {
    closeSync(fd);
  }
}
