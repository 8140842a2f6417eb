import { existsSync } from "node:fs";
import { join } from "node:path";

/** The only tests that may skip are those that read these data sets, and only where they are absent. */
const hasOutsideData = existsSync(join(import.meta.dirname, "../../shared/data"));

/** A Vitest reporter that fails the run if a test was skipped that could have run. */
export default class NoSkips {
  onTestRunEnd(modules) {
    const skipped = modules
      .flatMap((module) => [...module.children.allTests("skipped")])
      .filter((test) => hasOutsideData || !test.result().note?.startsWith("needs the data sets"));
    for (const test of skipped) console.error(`Skipped, which CI does not allow: ${test.fullName}`);
    if (skipped.length > 0) process.exitCode = 1;
  }
}
