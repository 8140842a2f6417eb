import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { homeAt } from "../../src/engine/base/home.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { commandsOn, replayHome } from "./replay-home.js";

const coin = 'contestants.coin.cli = "baseline"\n';

function homeWith(toml: string) {
  const home = homeAt(scratchDir());
  writeFileSync(home.configFile, toml);
  return { home, ...commandsOn(home.dir) };
}

/** The tests' PATH, without pasta. */
function withoutPasta() {
  const bin = join(scratchDir(), "bin");
  mkdirSync(bin);
  for (const name of ["bwrap", "env", "ip", "node", "setpriv", "sh"])
    symlinkSync(join(process.env.PATH, name), join(bin, name));
  return { env: { PATH: bin } };
}

test.each([
  ["venue", coin],
  ["contestants", 'venue.url = "http://127.0.0.1:9"\n'],
])("a file with no [%s] is refused for real play, doctor, try and markets", async (table, toml) => {
  const { home, run } = homeWith(toml);
  for (const command of [["run"], ["sweep"], ["doctor"], ["try", "coin"], ["markets"]]) {
    expect(await run(...command), command[0]).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining(`has no [${table}] table`),
    });
  }
  expect((await run("status")).stdout).toContain(`has no [${table}] table`);
  expect(existsSync(home.storeFile)).toBe(false);
});

test("a rehearsal of the baselines needs no table and no pasta, and counts", async () => {
  const { home } = homeWith("rules.rounds_per_day = 0");
  const { stdout, stderr } = await pitboss(["rehearse", "--days", "1", "--json", "--home", home.dir], withoutPasta());
  expect(JSON.parse(stdout), stderr).toMatchObject({ sweeps: 1, preSeason: { sweeps: 0 } });
});

test("with no [sandbox] and no pasta, the self-check fails and names both remedies", async () => {
  const { home } = replayHome();
  writeFileSync(home.configFile, readFileSync(home.configFile, "utf8").replace('sandbox.network = "shared"', ""));
  const { stdout } = await pitboss(["doctor", "--json", "--home", home.dir], withoutPasta());
  expect(JSON.parse(stdout).checks[0]).toMatchObject({
    name: "sandbox",
    ok: false,
    remedy: expect.stringMatching(/apt install passt.*network = "shared"/),
  });
});

test.each([[["pause"]], [["run", "--background"]]])(
  "%j closes a home that others can read, and says so once",
  async (command) => {
    const { home, run } = replayHome();
    chmodSync(home.dir, 0o755);
    expect((await run(...command)).stderr).toContain("so its mode is now 0700");
    expect(statSync(home.dir).mode & 0o777).toBe(0o700);
    expect((await run("resume")).stderr).not.toContain("0700");
  },
);

test("a contestant can be tried in a home that has rehearsed without a [venue]", async () => {
  const { run } = homeWith(`${coin}sandbox.network = "shared"\nrules.rounds_per_day = 0`);
  await run("rehearse", "--headless", "--days", "1");
  expect(await run("try", "coin")).toMatchObject({ exitCode: 0 });
});
