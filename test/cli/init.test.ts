import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { put, scriptOf, standIn } from "../sandbox/vendors/stand-in.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn } from "./replay-home.js";

test("init leaves a private home, paused and in pre-season, and says what it found", async () => {
  const [dataDir, bin] = [scratchDir(), scratchDir()];
  writeFileSync(join(bin, "grok"), "not a program", { mode: 0o755 });
  const { stdout, exitCode } = await pitboss(["init"], { env: { XDG_DATA_HOME: dataDir, PATH: bin } });
  expect(stdout).toMatch(/^claude +CLI not found.*\n +No login/m);
  expect(stdout).toContain(`CLI found at ${join(bin, "grok")}`);
  expect(stdout).toMatch(/Timestamps are on: DigiCert .* and Sectigo/);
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

test("init writes each model out, from the catalogue that it can read and else as shipped", async () => {
  const level = (effort) => ({ effort });
  const models = [
    { slug: "small", priority: 2, visibility: "list", supported_reasoning_levels: [level("low")] },
    { slug: "secret", priority: 0, visibility: "hide" },
    { slug: 'odd"\n[venue]', priority: 0, visibility: "list" },
    {
      slug: "big",
      priority: 1,
      visibility: "list",
      supported_reasoning_levels: ["low", "top", "persistent"].map(level),
    },
  ];
  const { home: userDir, env } = standIn("codex", `echo '${JSON.stringify({ models })}'`);
  put(join(userDir, ".local/bin/claude"), scriptOf("echo Unknown flag; exit 1"));
  const home = scratchDir();
  const { stdout } = await pitboss(["init", "--home", home], { env });
  expect(stdout).toContain("Model: big, reasoning top (from the CLI's catalogue).");
  expect(stdout).toContain("Model: claude-fable-5-2, reasoning max (Pitboss's shipped default). claude gave no list");
  expect(parse(readFileSync(join(home, "pitboss.toml"), "utf8")).contestants).toEqual({
    claude: { cli: "claude", model: "claude-fable-5-2", reasoning: "max" },
    codex: { cli: "codex", model: "big", reasoning: "top" },
    agy: { cli: "agy", model: "gemini-3.8-flash-high", reasoning: "high" },
    grok: { cli: "grok", model: "grok-4.7", reasoning: "xhigh" },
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
