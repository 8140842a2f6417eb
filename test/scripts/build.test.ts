import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { distDir } from "../support/pitboss.js";

// `import { z } from "zod"` defeats tree shaking, and doubles the code that `status` loads. `import * as z` does not.
test("the bundle has zod's English messages, and none of its translations", () => {
  const chunksDir = join(distDir, "chunks");
  const code = readdirSync(chunksDir)
    .map((name) => readFileSync(join(chunksDir, name), "utf8"))
    .join("");
  expect([code.includes("Too small: expected"), code.includes("Zu klein: erwartet")]).toEqual([true, false]);
});
