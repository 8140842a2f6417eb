import { appendFileSync, mkdirSync, renameSync, rmdirSync, unlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ExportSummary } from "../../../contract/operations.js";
import type { Folder } from "./folder.js";

/** A large file is flushed in parts, because the engine's next commit may have to wait for a flush on the same disk. */
const flushBytes = 2 * 1024 * 1024;

/** Staged changes to a folder. The folder is untouched until `commit`, which only renames and removes, in the order given. */
export class Update {
  private readonly staged: string[] = [];
  private readonly removals: string[] = [];
  private unchanged = 0;

  constructor(
    private readonly folder: Folder,
    private readonly stagingDir: string,
  ) {}

  keep(): void {
    this.unchanged += 1;
  }

  /** `flush` syncs the content to disk, so that it survives a power cut. */
  write(path: string, content: string | Buffer, options: { flush: boolean }): void {
    const bytes = Buffer.from(content);
    for (let start = 0; start === 0 || start < bytes.length; start += flushBytes) {
      appendFileSync(this.stagedPath(this.staged.length), bytes.subarray(start, start + flushBytes), options);
    }
    this.staged.push(path);
  }

  remove(path: string): void {
    if (this.folder.sizeOf(path) !== null) this.removals.push(path);
  }

  commit(): ExportSummary {
    const { root } = this.folder;
    for (const dir of new Set(this.staged.map(dirname))) mkdirSync(join(root, dir), { recursive: true });
    for (const [index, path] of this.staged.entries()) renameSync(this.stagedPath(index), join(root, path));
    for (const path of this.removals) {
      unlinkSync(join(root, path));
      if (this.folder.namesIn(dirname(path)).length === 0) rmdirSync(join(root, dirname(path)));
    }
    return { dir: root, written: this.staged.length, unchanged: this.unchanged, removed: this.removals.length };
  }

  private stagedPath(index: number): string {
    return join(this.stagingDir, String(index));
  }
}
