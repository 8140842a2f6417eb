import { randomBytes, randomUUID } from "node:crypto";
import { closeSync, existsSync, fsyncSync, openSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../../../contract/failure.js";

const probeBytes = 256 * 1024;

/**
 * Throws unless a file can really be written in the folder, or in its nearest parent if it does not exist yet.
 * Permissions alone would not show a read-only mount, a full disk or a quota.
 */
export function probeFolder(dir: string): void {
  let existing = dir;
  while (!existsSync(existing)) existing = dirname(existing);
  const path = join(existing, `.pitboss-probe-${randomUUID()}`);
  try {
    const file = openSync(path, "wx");
    try {
      // The name goes at once, so that no deploy picks the file up, and no crash leaves it behind.
      rmSync(path);
      // Random bytes, because a compressing file system stores zeros in no space.
      writeFileSync(file, randomBytes(probeBytes));
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw new Error(`${dir} cannot be written to (${messageOf(error).split(",")[0]}).`);
  }
}
