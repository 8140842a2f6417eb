import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Home, homeAt } from "../../base/home.js";

export async function withTemporaryHome(use: (home: Home) => Promise<void>): Promise<void> {
  const home = homeAt(mkdtempSync(join(tmpdir(), "pitboss-rehearsal-")));
  try {
    await use(home);
  } finally {
    rmSync(home.dir, { recursive: true, force: true });
  }
}
