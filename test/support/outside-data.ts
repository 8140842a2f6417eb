import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "vitest";

/** Other people's data sets, which are read in place and never copied into the project. */
const dataDir = join(import.meta.dirname, "../../../shared/data");

export function outsideData(relativePath: string) {
  return join(dataDir, relativePath);
}

/** A test that skips, saying why, where the data sets are absent. */
export function testWithOutsideData(name: string, body: () => unknown, timeoutMs?: number) {
  test(
    name,
    async ({ skip }) => {
      skip(!existsSync(dataDir), "needs the data sets in ../shared/data");
      await body();
    },
    timeoutMs,
  );
}
