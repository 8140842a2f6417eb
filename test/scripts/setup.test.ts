// The set-up runs in a copy of a tiny project, with stand-ins for the package managers that record their arguments.
import {
  appendFileSync,
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { programsForPitboss } from "../../scripts/setup/system.mjs";
import { scratchDir } from "../support/scratch.js";

const scripts = join(import.meta.dirname, "../../scripts");
const pitbossPrograms = Object.keys(programsForPitboss);
const allButBubblewrap = pitbossPrograms.filter((program) => program !== "bwrap");

function project(programs: string[]) {
  const root = scratchDir();
  const write = (path, text) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  };
  cpSync(scripts, join(root, "scripts"), { recursive: true });
  write(
    "scripts/build.mjs",
    'import fs from "node:fs"; console.log("built"); fs.mkdirSync("dist", { recursive: true }); fs.writeFileSync("dist/pitboss.js", "");',
  );
  write("src/main.ts", "");
  write("data/roster.json", "");
  write("package.json", "{}");
  write(
    "package-lock.json",
    JSON.stringify({ packages: { "": {}, "node_modules/better-sqlite3": { version: "1.0.0" } } }),
  );
  write("node_modules/better-sqlite3/package.json", '{"version":"1.0.0"}');
  write("node_modules/better-sqlite3/index.js", "module.exports = () => {};");
  for (const program of [...programs, "npm"]) {
    write(`bin/${program}`, `#!/bin/sh\necho chatter\necho "${program} $*" >> "${root}/calls"\n`);
    chmodSync(join(root, "bin", program), 0o755);
  }
  symlinkSync(process.execPath, join(root, "bin/node"));

  /** `answer` is typed at a terminal. Without one there is no terminal. */
  async function setUp({ uid = 0, args = [], answer = undefined } = {}) {
    rmSync(join(root, "calls"), { force: true });
    write("user.cjs", `process.getuid = () => ${uid}; process.stdin.isTTY = ${answer !== undefined};`);
    const options = {
      cwd: root,
      env: { PATH: join(root, "bin"), PITBOSS_HOME: join(root, "home") },
      input: answer ?? "",
      reject: false,
    };
    const result = await execa(process.execPath, ["-r", "./user.cjs", "scripts/setup.mjs", ...args], options);
    expect(result.stdout).toBe("");
    const calls = existsSync(join(root, "calls")) ? readFileSync(join(root, "calls"), "utf8").trim().split("\n") : [];
    return { calls, said: result.stderr, exitCode: result.exitCode };
  }
  return { root, write, setUp };
}

test("it builds once, and again only when a source has changed", async () => {
  const { root, setUp } = project(pitbossPrograms);
  expect((await setUp()).said).toContain("built");
  expect(await setUp()).toEqual({ calls: [], said: "", exitCode: 0 });
  const later = new Date(Date.now() + 60_000);
  utimesSync(join(root, "src/main.ts"), later, later);
  expect((await setUp()).said).toContain("built");
});

test("it installs dependencies when they differ from the lock", async () => {
  const { write, setUp } = project(pitbossPrograms);
  write("node_modules/better-sqlite3/package.json", '{"version":"0.9.0"}');
  expect((await setUp()).calls).toEqual(["npm ci --include=dev --ignore-scripts"]);
});

test("it rebuilds an SQLite that does not load, and stops with the remedy if that does not help", async () => {
  const { write, setUp } = project(pitbossPrograms);
  write("node_modules/better-sqlite3/index.js", 'throw new Error("another ABI");');
  const { calls, said, exitCode } = await setUp();
  expect(calls).toEqual([expect.stringContaining("npm rebuild better-sqlite3")]);
  expect(said).toContain("python3, make and g++");
  expect(exitCode).toBe(1);
});

/** SQLite is not built, and a rebuild works if the shell's condition holds. The package manager does install. */
function projectWithoutSqlite(manager: string, rebuildsIf: string) {
  const made = project([manager, ...pitbossPrograms]);
  const addon = "node_modules/better-sqlite3/index.js";
  made.write(addon, 'throw new Error("no bindings");');
  appendFileSync(join(made.root, "bin/npm"), `${rebuildsIf} && echo "module.exports = () => {};" > ${addon}\n`);
  appendFileSync(join(made.root, "bin", manager), '[ "$1" = update ] || : >bin/python3 >bin/make >bin/g++\n');
  return made;
}

const rebuild = "npm rebuild better-sqlite3 --ignore-scripts=false";

test.each([
  ["apt-get", ["apt-get update -qq", "apt-get install -y -qq python3 make g++"]],
  ["dnf", ["dnf install -y python3 make gcc-c++"]],
])("where SQLite has no binary, %s installs what compiles it", async (manager, installs) => {
  const { setUp } = projectWithoutSqlite(manager, "[ -e bin/g++ ]");
  expect(await setUp()).toMatchObject({ calls: [rebuild, ...installs, rebuild], exitCode: 0 });
});

test("no compiler is installed where SQLite's binary can be downloaded", async () => {
  const { setUp } = projectWithoutSqlite("apt-get", "true");
  expect(await setUp()).toMatchObject({ calls: [rebuild], exitCode: 0 });
});

test("a user who cannot install the compiler is given the command", async () => {
  const { calls, said, exitCode } = await projectWithoutSqlite("apt-get", "[ -e bin/g++ ]").setUp({ uid: 1000 });
  expect({ calls, exitCode }).toEqual({ calls: [rebuild], exitCode: 1 });
  expect(said).toContain("please run: sudo apt-get install -y -qq python3 make g++");
});

test("as root it installs bubblewrap, and for the tests their tools", async () => {
  const { setUp } = project(["apt-get", ...allButBubblewrap, "git", "kill"]);
  expect((await setUp()).calls).toEqual(["apt-get update -qq", "apt-get install -y -qq bubblewrap"]);
  expect((await setUp({ args: ["--tests"] })).calls).toContain(
    "apt-get install -y -qq bubblewrap passt iproute2 curl openssl tmux wget",
  );
});

test.each([
  ["y\n", ["sudo apt-get update -qq", "sudo apt-get install -y -qq bubblewrap"]],
  ["\n", []],
  [undefined, []],
])("anyone else is asked before sudo is used: %j", async (answer, expected) => {
  const { setUp } = project(["apt-get", "sudo", ...allButBubblewrap]);
  const { calls, said, exitCode } = await setUp({ uid: 1000, answer });
  expect(calls).toEqual(expected);
  expect(said).toContain("sudo apt-get install -y -qq bubblewrap");
  expect(exitCode).toBe(0);
});

test("pasta is installed only for a home that has a private network", async () => {
  const { write, setUp } = project(["apt-get", ...pitbossPrograms, "ip", "setpriv"]);
  write("home/pitboss.toml", '[sandbox]\nnetwork = "shared"    # or network = "private"');
  expect((await setUp()).calls).toEqual([]);
  write("home/pitboss.toml", '[sandbox]\nnetwork = "private"');
  expect((await setUp()).calls).toContain("apt-get install -y -qq passt");
});

test("it says when the bubblewrap that it installed is too old", async () => {
  const { root, write, setUp } = project(["apt-get", ...allButBubblewrap]);
  write("old", "#!/bin/sh\necho bubblewrap 0.6.1\n");
  chmodSync(join(root, "old"), 0o755);
  appendFileSync(join(root, "bin/apt-get"), "/bin/cp old bin/bwrap\n");
  expect((await setUp()).said).toContain("bubblewrap is 0.6.1, and agents need 0.8");
});
