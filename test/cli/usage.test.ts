import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { contextOf } from "../../src/cli/context.js";
import { createProgram } from "../../src/cli/program.js";
import { packagePath, version } from "../../src/engine/base/installation.js";
import { pitboss, pitbossProgram } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

test.each([
  [["standing"], /unknown command 'standing' \(the nearest is standings\)/],
  [["status", "--jsn"], /unknown option '--jsn'/],
  [["status", "extra"], /too many arguments/],
  [["void", "1"], /required option '--reason/],
  [["void", "1", "--reason", " "], /must not be empty/],
  [["void", "1.5", "--reason", "r"], /must be a number/],
  [["rehearse", "--days", "0"], /whole number from 1/],
  [["round", "1", "--kind", "friendly"], /regular, summoned, high-stakes/],
  [["--read-only", "pause"], /--read-only is for the console/],
  [["status", "--home", ""], /must not be empty/],
])("%j is bad usage", async (args, message) => {
  const { exitCode, stdout, stderr } = await pitboss(args);
  expect(stderr).toMatch(message);
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: "" });
});

test("--version succeeds", async () => {
  expect(await pitboss(["--version"])).toMatchObject({ exitCode: 0, stdout: version });
});

test.each(["standings", "pause", "run", "doctor"])(
  "%s on a missing home points to init, and creates nothing",
  async (command) => {
    const home = join(scratchDir(), "absent");
    const { exitCode, stderr } = await pitboss(["--home", home, command]);
    expect(stderr).toMatch(/^pitboss: .*pitboss init[^\n]*$/);
    expect(exitCode).toBe(1);
    expect(existsSync(home)).toBe(false);
  },
);

test("a home that cannot be made is named, with a remedy and no stack", async () => {
  const { exitCode, stderr } = await pitboss(["init", "--home", join(pitbossProgram, "home")]);
  expect(stderr).toMatch(/^pitboss: .*pitboss\.js\/home.*Check that path[^\n]*$/);
  expect(exitCode).toBe(1);
});

test("the home is the flag, then PITBOSS_HOME, then under XDG_DATA_HOME", () => {
  const env = { PITBOSS_HOME: "/a", XDG_DATA_HOME: "/b" };
  expect(contextOf({ home: "/c" }, env)).toMatchObject({ home: { dir: "/c" }, homeGiven: true });
  expect(contextOf({}, env)).toMatchObject({ home: { dir: "/a" }, homeGiven: true });
  expect(contextOf({}, { ...env, PITBOSS_HOME: "" })).toMatchObject({ home: { dir: "/b/pitboss" }, homeGiven: false });
  expect(contextOf({}, { XDG_DATA_HOME: "relative" }).home.dir).toBe(`${process.env.HOME}/.local/share/pitboss`);
});

test("a reader that has gone is no error", async () => {
  const script = `set -o pipefail; "${process.execPath}" "${pitbossProgram}" --help | true`;
  expect(await execa("bash", ["-c", script], { reject: false })).toMatchObject({ exitCode: 0, stderr: "" });
});

test("the manual has every command and option", () => {
  const manual = readFileSync(packagePath("docs/commands.md"), "utf8");
  for (const command of createProgram().commands) {
    expect(manual).toContain(`\`${command.name()}`);
    for (const { long } of command.options) expect(manual).toContain(long);
  }
});
