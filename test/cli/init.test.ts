import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn } from "./replay-home.js";

test("init leaves a private home, paused and in pre-season, and says what it found without running it", async () => {
  const [dataDir, bin] = [scratchDir(), scratchDir()];
  writeFileSync(join(bin, "grok"), "not a program", { mode: 0o755 });
  const { stdout, exitCode } = await pitboss(["init"], { env: { XDG_DATA_HOME: dataDir, PATH: bin } });
  expect(stdout).toMatch(/^claude +CLI not found.*\n +No login/m);
  expect(stdout).toContain(`CLI found at ${join(bin, "grok")}`);
  expect(exitCode).toBe(0);

  const home = join(dataDir, "pitboss");
  expect([home, join(home, "secrets.env")].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  expect(await commandsOn(home).json("status")).toMatchObject({
    engine: "stopped",
    paused: true,
    season: null,
    mode: "paper",
  });
});

test("init never overwrites", async () => {
  const home = scratchDir();
  writeFileSync(join(home, "pitboss.toml"), "# mine");
  expect(await commandsOn(home).run("init")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("never overwrites"),
  });
  expect(readFileSync(join(home, "pitboss.toml"), "utf8")).toBe("# mine");
});
