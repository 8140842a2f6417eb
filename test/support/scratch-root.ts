import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Everything that a test run writes goes under one folder, which is removed afterwards. */
export default function setup() {
  const root = mkdtempSync(join(tmpdir(), "pitboss-test-"));
  // Some tests run as an unprivileged user.
  chmodSync(root, 0o1777);
  process.env.TMPDIR = root;
  return () => rmSync(root, { recursive: true, force: true, maxRetries: 3 });
}
