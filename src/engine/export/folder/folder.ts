import { closeSync, constants, lstatSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { dirname, join } from "node:path";

/** A folder that others may have written to. Only plain files in plain folders are read: no link, pipe or device. */
export class Folder {
  private readonly knownDirs = new Set(["."]);

  constructor(readonly root: string) {}

  /** The file's size in bytes, or null if there is no such file. */
  sizeOf(path: string): number | null {
    const stats = this.hasDir(dirname(path)) && lstatSync(join(this.root, path), { throwIfNoEntry: false });
    if (!stats) return null;
    if (!stats.isFile()) throw new NotPlainFile(path, "file");
    return stats.size;
  }

  /** Call `sizeOf` first, which checks that the path is a plain file. */
  read(path: string): Buffer {
    return this.withFile(path, (file) => readFileSync(file));
  }

  endsWith(path: string, text: string): boolean {
    const ending = Buffer.from(text);
    const start = (this.sizeOf(path) ?? 0) - ending.length;
    if (start < 0) return false;
    const found = Buffer.alloc(ending.length);
    this.withFile(path, (file) => readSync(file, found, 0, found.length, start));
    return found.equals(ending);
  }

  namesIn(dir: string): string[] {
    return this.hasDir(dir) ? readdirSync(join(this.root, dir)) : [];
  }

  private hasDir(dir: string): boolean {
    if (this.knownDirs.has(dir)) return true;
    const stats = this.hasDir(dirname(dir)) && lstatSync(join(this.root, dir), { throwIfNoEntry: false });
    if (!stats) return false;
    if (!stats.isDirectory()) throw new NotPlainFile(dir, "folder");
    this.knownDirs.add(dir);
    return true;
  }

  private withFile<Result>(path: string, use: (file: number) => Result): Result {
    // These flags keep the read safe even if the file became a link or a pipe after `sizeOf` checked it.
    const file = openSync(join(this.root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return use(file);
    } finally {
      closeSync(file);
    }
  }
}

export class NotPlainFile extends Error {
  constructor(path: string, expected: "file" | "folder") {
    super(`${path} is a link, or something else that is not a plain ${expected}`);
  }
}
