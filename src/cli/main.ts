#!/usr/bin/env node
import { CommanderError } from "commander";
import { fail } from "../engine/host/process/stderr.js";
import { createProgram } from "./program.js";

const badUsage = 2;

// A closed pipe, as after `| head`, is not a failure, and must not end the process while it plays a round.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
process.stderr.on("error", () => {});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : badUsage;
    else fail(error);
  });
