import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    // These need the vendors' CLIs, which `npm run test:vendors` installs.
    exclude: ["test/real-clis/**"],
    globalSetup: ["test/support/scratch-root.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Limits for a hang, not measures of speed.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
