#!/usr/bin/env node
// The `pitboss` command. Monitoring runs `status` all day, so it has a small bundle of its own, with V8's code cache.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runBundle } from "./run-bundle.js";

// V8 ignores a cache that another version of Node wrote.
if (process.argv[2] === "status")
  runBundle(join(__dirname, "status.cjs"), readFileSync(join(__dirname, "status.cache")));
else void import("./main.js");
