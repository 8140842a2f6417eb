import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/host/*.test.ts"],
    globalSetup: ["test/host/lab.ts"],
    reporters: ["verbose", "./.ci/no-skips.mjs"],
    // The machines have one address, and each needs both cores. A step builds on the one before it.
    fileParallelism: false,
    bail: 1,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
