import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { appendRotating } from "../../../src/engine/host/process/rotating-file.js";
import { scratchDir } from "../../support/scratch.js";

test("a log keeps its newest lines, whole, within its bound", () => {
  const dir = join(scratchDir(), "logs");
  for (let line = 10; line < 19; line++) appendRotating(join(dir, "log"), `${line}\n`, { maxBytes: 7, files: 3 });
  const files = readdirSync(dir).map((name) => [name, readFileSync(join(dir, name), "utf8")]);
  expect(Object.fromEntries(files)).toEqual({ log: "18\n", "log.1": "16\n17\n", "log.2": "14\n15\n" });
});
