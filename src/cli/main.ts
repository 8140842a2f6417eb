import { CommanderError } from "commander";
import { fail } from "./output.js";
import { createProgram } from "./program.js";

const badUsage = 2;

// A reader that has seen enough, such as `head`, is no failure. Nor may it cut short a round that is being played.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));
process.stderr.on("error", () => {});

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : badUsage;
    else fail(error);
  });
