import { defineConfig } from "vitest/config";
import { inkPatches, vitestPatches } from "./scripts/dependency-patches.mjs";

const slowTests = [
  "test/end-to-end/*.test.ts",
  "test/simulation/*.test.ts",
  "test/deploy/*.test.ts",
  "test/cli/{backup,cost,deleted-files,home-changes,rehearse,restored-copy,service}.test.ts",
  "test/cli/{damaged-store,market-story,models,room,safe-defaults,search,standings,upkeep,watched-uses}.test.ts",
  "test/site/{mirror,pages,transcripts}.test.ts",
  "test/engine/publish/export/incremental.test.ts",
  "test/engine/verify/{address,closing-prices}.test.ts",
  "test/engine/store/released-formats.test.ts",
];
const browserTests = ["test/site/browser/*.test.ts"];

const project = (name: string, include: string[], exclude: string[]) => ({
  plugins: [vitestPatches(inkPatches, ["ink-testing-library"])],
  test: {
    name,
    include,
    exclude,
    setupFiles: ["test/support/clean-environment.ts"],
    // These only catch a hang. No test asserts on speed.
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});

export default defineConfig({
  test: {
    // The real CLIs and the virtual machines have configurations of their own, since they need a closed network.
    projects: [
      project(
        "quick",
        ["test/**/*.test.{ts,tsx}"],
        [...slowTests, ...browserTests, "test/real-clis/**", "test/host/**"],
      ),
      project("site", browserTests, []),
      project("slow", slowTests, []),
    ],
    globalSetup: ["test/support/scratch-root.ts"],
    // Most tests wait on other processes, so even two cores can run two files at once.
    maxWorkers: "100%",
  },
});
