import { defineConfig } from "vitest/config";
import { inkPatches, vitestPatches } from "./scripts/dependency-patches.mjs";

export default defineConfig({
  plugins: [vitestPatches(inkPatches, ["ink-testing-library"])],
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    // These need the vendors' CLIs, which `npm run test:vendors` installs.
    exclude: ["test/real-clis/**"],
    globalSetup: ["test/support/scratch-root.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Most tests wait on other processes, so even two cores can run two files at once.
    maxWorkers: "100%",
    // These only catch a hang. No test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
