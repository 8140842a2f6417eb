// Runs the bundle with the arguments that follow, then saves the code that V8 compiled for it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runBundle } from "../src/cli/run-bundle.js";

const script = runBundle(join(__dirname, "status.cjs"));
process.once("exit", () => writeFileSync(join(__dirname, "status.cache"), script.createCachedData()));
