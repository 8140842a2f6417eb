import { appendFileSync, mkdirSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ExportSummary } from "../../../../contract/operations.js";
import type { Folder } from "../../../base/folder.js";

/** A large file is flushed in parts, because the engine's next commit may have to wait for a flush on the same disk. */
const flushBytes = 2 * 1024 * 1024;

/** How an update left each path: the key of what the file was made from, and the file's identity on disk. */
export type KnownFiles = Map<string, [key: string | null, identity: string]>;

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
  private staged: Pick<PlannedFile, "path" | "key">[] = [];
  private removals: string[] = [];

  constructor(
    readonly folder: Folder,
    private readonly stagingDir: string,
    private readonly earlier: KnownFiles,
  ) {
    this.summary = { dir: folder.root, written: 0, unchanged: 0, removed: 0, blocked: [] };
  }

  /** Whether an earlier update made the file from the same key, and nothing has touched it since. */
  isCurrent(path: string, key: string | null): boolean {
    const [earlierKey, identity] = this.earlier.get(path) ?? [];
    return key !== null && key === earlierKey && this.folder.identityOf(path) === identity;
  }

  put({ path, key, flush, content }: PlannedFile): void {
    const isCurrent = this.isCurrent(path, key);
    const made = isCurrent ? null : content();
    const bytes = made === null ? null : Buffer.from(made);
    if (bytes === null || this.folder.holds(path, bytes)) {
      this.summary.unchanged += 1;
      this.files.set(path, (isCurrent && this.earlier.get(path)) || [key, this.folder.identityOf(path)]);
      return;
    }
    for (let start = 0; start === 0 || start < bytes.length; start += flushBytes) {
      appendFileSync(this.stagedPath(this.staged.length), bytes.subarray(start, start + flushBytes), { flush });
    }
    this.staged.push({ path, key });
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

  pendingPaths(): string[] {
    return [...this.staged.map(({ path }) => path), ...this.removals];
  }

  /** More may be staged and committed afterwards. */
  commit(): void {
    const { folder, staged, removals, summary } = this;
    for (const dir of new Set(staged.map(({ path }) => dirname(path)))) {
      mkdirSync(join(folder.root, dir), { recursive: true });
    }
    for (const [index, { path, key }] of staged.entries()) {
      renameSync(this.stagedPath(index), join(folder.root, path));
      this.remember(path, key);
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

  private remember(path: string, key: string | null): void {
    this.files.set(path, [key, this.folder.identityOf(path)]);
  }

  private stagedPath(index: number): string {
    return join(this.stagingDir, String(index));
  }
}
