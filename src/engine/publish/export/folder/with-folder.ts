import { mkdirSync } from "node:fs";
import { Refusal } from "../../../../contract/failure.js";
import { Folder, NotPlainFile } from "../../../base/folder.js";
import { withStagingDir } from "./staging-dir.js";

/** Works on a site's folder as its only writer, and turns a fault of the folder into advice. */
export function withFolder<Result>(dir: string, work: (folder: Folder, stagingDir: string) => Result): Result {
  try {
    mkdirSync(dir, { recursive: true });
    return withStagingDir(dir, (stagingDir) => work(new Folder(dir), stagingDir));
  } catch (error) {
    if (error instanceof NotPlainFile) {
      throw new Refusal(`Cannot export to ${dir}: ${error.message}. Move it away, or export to another folder.`);
    }
    if (isFileFault(error)) {
      throw new Refusal(`Cannot export to ${dir}: ${error.message}. Choose a folder that is writable and has room.`);
    }
    throw error;
  }
}

/** An error from a system call, or from SQLite as it locks the folder. */
function isFileFault(error: unknown): error is Error {
  return error instanceof Error && ("syscall" in error || error.name === "SqliteError");
}
