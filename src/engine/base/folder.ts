import { closeSync, constants, lstatSync, openSync, readdirSync, readFileSync, readSync, type Stats } from "node:fs";
import { dirname, join } from "node:path";

/** A folder that others may have written to. Only plain files in plain folders are read: no link, pipe or device. */
export class Folder {
  private readonly knownDirs = new Set(["."]);

  constructor(readonly root: string) {}

  /** The file's size in bytes, or null if there is no such file. */
  sizeOf(path: string): number | null {
    const stats = this.statsOf(path);
    if (!stats) return null;
    if (!stats.isFile()) throw new NotPlainFile(path, "file");
    return stats.size;
  }

  /** Differs once anything has written, replaced or removed what is at the path. */
  identityOf(path: string): string {
    try {
      const stats = this.statsOf(path);
      return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}` : "absent";
    } catch (error) {
      if (error instanceof NotPlainFile) return "in no plain folder";
      throw error;
    }
  }

  /** Call `sizeOf` first, which checks that the path is a plain file. */
  read(path: string): Buffer {
    return this.withFile(path, (file) => readFileSync(file));
  }

  startsWith(path: string, start: string | Buffer): boolean {
    return this.sizeOf(path) !== null && this.holdsAt(path, Buffer.from(start), 0);
  }

  endsWith(path: string, text: string): boolean {
    const ending = Buffer.from(text);
    const start = (this.sizeOf(path) ?? 0) - ending.length;
    return start >= 0 && this.holdsAt(path, ending, start);
  }

  holds(path: string, bytes: Buffer): boolean {
    return this.sizeOf(path) === bytes.length && this.read(path).equals(bytes);
  }

  namesIn(dir: string): string[] {
    return this.hasDir(dir) ? readdirSync(join(this.root, dir)) : [];
  }

  /** The path of everything but a folder, at any depth. No link is followed. */
  filesUnder(dir: string): string[] {
    if (!this.hasDir(dir)) return [];
    return readdirSync(join(this.root, dir), { withFileTypes: true }).flatMap((entry) =>
      entry.isDirectory() ? this.filesUnder(`${dir}/${entry.name}`) : `${dir}/${entry.name}`,
    );
  }

  private holdsAt(path: string, bytes: Buffer, start: number): boolean {
    const found = Buffer.alloc(bytes.length);
    this.withFile(path, (file) => readSync(file, found, 0, found.length, start));
    return found.equals(bytes);
  }

  private statsOf(path: string): Stats | undefined {
    return this.hasDir(dirname(path)) ? lstatSync(`${this.root}/${path}`, { throwIfNoEntry: false }) : undefined;
  }

  private hasDir(dir: string): boolean {
    if (this.knownDirs.has(dir)) return true;
    const stats = this.statsOf(dir);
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
