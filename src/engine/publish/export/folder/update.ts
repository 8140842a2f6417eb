import { appendFileSync, mkdirSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ExportSummary } from "../../../../contract/answers.js";
import { sha256Of } from "../../../../record/encoding/sha256.js";
import type { Folder } from "../../../base/folder.js";
import type { KnownFile, KnownFiles } from "./known-files.js";

/** A large file is flushed in parts, because the engine's next commit may have to wait for a flush on the same disk. */
const flushBytes = 2 * 1024 * 1024;

export interface PlannedFile {
  path: string;
  /** Differs whenever the content would. Null if the content must always be made and compared. */
  key: string | null;
  /** Syncs the content to disk, so that it survives a power cut. */
  flush: boolean;
  /** Null keeps the file that is there. */
  content(): string | Buffer | null;
}

/** Staged changes to a folder. The folder is untouched until `commit`, which only renames and removes, in the order given. */
export class Update {
  readonly files: KnownFiles = new Map();
  readonly summary: ExportSummary;
  private staged: (Omit<KnownFile, "identity"> & { path: string })[] = [];
  private removals: string[] = [];

  constructor(
    readonly folder: Folder,
    private readonly stagingDir: string,
    /** The files of an earlier update that nothing has touched since. */
    private readonly earlier: KnownFiles,
  ) {
    this.summary = { dir: folder.root, written: 0, unchanged: 0, removed: 0, blocked: [] };
  }

  /** Whether an earlier update made the file from the same key, and nothing has touched it since. */
  isCurrent(path: string, key: string | null): boolean {
    return key !== null && key === this.earlier.get(path)?.key;
  }

  keepIfCurrent(path: string, key: string | null): boolean {
    if (!this.isCurrent(path, key)) return false;
    this.summary.unchanged += 1;
    this.files.set(path, this.earlier.get(path) as KnownFile);
    return true;
  }

  put({ path, key, flush, content }: PlannedFile, parts?: KnownFile["parts"]): void {
    if (this.keepIfCurrent(path, key)) return;
    const made = content();
    const bytes = typeof made === "string" ? Buffer.from(made) : made;
    if (bytes === null || this.folder.holds(path, bytes)) {
      this.summary.unchanged += 1;
      this.remember(path, key, parts);
      return;
    }
    for (let start = 0; start === 0 || start < bytes.length; start += flushBytes) {
      appendFileSync(this.stagedPath(this.staged.length), bytes.subarray(start, start + flushBytes), { flush });
    }
    this.staged.push({ path, key, parts });
  }

  /** For a long file, of which an update changes little. A part that the file already has is copied from there. */
  putInParts(path: string, parts: (string | { key: string; text(): string })[]): void {
    const known = this.earlier.get(path);
    const places: KnownFile["parts"] = new Map();
    const content = (): Buffer => {
      // Its parts are copied unchecked, so the file must be untouched at this very moment.
      const old = known?.identity === this.folder.identityOf(path) ? this.folder.read(path) : null;
      let endByte = 0;
      const pieces = parts.map((part) => {
        const isFixed = typeof part === "string";
        const place = isFixed ? undefined : known?.parts?.get(part.key);
        const bytes = old && place ? old.subarray(...place) : Buffer.from(isFixed ? part : part.text());
        endByte += bytes.length;
        if (!isFixed) places.set(part.key, [endByte - bytes.length, endByte]);
        return bytes;
      });
      return Buffer.concat(pieces);
    };
    this.put({ path, key: sha256Of(JSON.stringify(parts)), flush: true, content }, places);
  }

  /** Leaves someone else's file in the place of one that was planned. */
  yieldTo(path: string): void {
    this.summary.blocked.push(path);
    this.remember(path, null);
  }

  remove(path: string): void {
    if (this.folder.sizeOf(path) === null) this.remember(path, null);
    else this.removals.push(path);
  }

  /** More may be staged and committed afterwards. */
  commit(): void {
    const { folder, staged, removals, summary } = this;
    for (const dir of new Set(staged.map(({ path }) => dirname(path)))) {
      mkdirSync(join(folder.root, dir), { recursive: true });
    }
    for (const [index, { path, key, parts }] of staged.entries()) {
      renameSync(this.stagedPath(index), join(folder.root, path));
      this.remember(path, key, parts);
    }
    for (const path of removals) {
      unlinkSync(join(folder.root, path));
      this.remember(path, null);
      if (folder.namesIn(dirname(path)).length === 0) rmdirSync(join(folder.root, dirname(path)));
    }
    summary.written += staged.length;
    summary.removed += removals.length;
    [this.staged, this.removals] = [[], []];
  }

  private remember(path: string, key: string | null, parts?: KnownFile["parts"]): void {
    this.earlier.delete(path);
    this.files.set(path, { key, identity: this.folder.identityOf(path), parts });
  }

  private stagedPath(index: number): string {
    return join(this.stagingDir, String(index));
  }
}
