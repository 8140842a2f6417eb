import { defineConfig } from "vitest/config";
import { inkPatches, vitestPatches } from "./scripts/dependency-patches.mjs";

const slowTests = ["test/end-to-end/*.test.ts", "test/simulation/*.test.ts"];

export default defineConfig({
  plugins: [vitestPatches(inkPatches, ["ink-testing-library"])],
  test: {
    // The real CLIs have a configuration of their own, since they need a closed network.
    projects: [
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.{ts,tsx}"], exclude: [...slowTests, "test/real-clis/**"] },
      },
      { extends: true, test: { name: "slow", include: slowTests } },
    ],
    globalSetup: ["test/support/scratch-root.ts"],
    setupFiles: ["test/support/clean-environment.ts"],
    // Most tests wait on other processes, so even two cores can run two files at once.
    maxWorkers: "100%",
    // These only catch a hang. No test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
