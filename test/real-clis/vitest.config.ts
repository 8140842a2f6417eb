import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/real-clis/*.test.ts"],
    globalSetup: ["test/support/scratch-root.ts"],
    setupFiles: ["test/real-clis/require-isolation.ts", "test/support/clean-environment.ts"],
    // Each file runs four CLIs at once.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 240_000,
    expect: { poll: { timeout: 120_000 } },
  },
});
