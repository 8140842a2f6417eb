import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import stringWidth from "string-width";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { consoleBundle } from "../../scripts/bundle-options.mjs";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";

const bundle = join(scratchDir(), "console.mjs");

beforeAll(async () => {
  await build({ ...consoleBundle, entryPoints: ["test/ui/fixtures/console.ts"], outfile: bundle });
});

async function openConsole(variables = "") {
  const dir = scratchDir();
  const terminal = await Tmux.open(dir, 100, 30);
  onTestFinished(() => terminal.hangUp());
  const program = `node '${bundle}' ~/pid`;
  await terminal.run(
    `stty -g >~/before; ${variables} ${program}; stty -g >~/after; echo "back at the $((1))st prompt"`,
  );
  await terminal.sees("wide");
  const read = (name: string) => readFileSync(join(dir, name), "utf8");
  return { terminal, read, pid: Number(read("pid")) };
}

test.each([
  ["SIGTERM", "left in good order"],
  ["SIGINT", "left in good order"],
  ["SIGHUP", "left in good order"],
  ["SIGUSR2", "a crash on purpose"],
])("after %s the terminal is as it was, and shows: %s", async (signal, parting) => {
  const { terminal, read, pid } = await openConsole();
  const modes = "#{alternate_on} #{cursor_flag} #{wrap_flag}";
  expect(await terminal.ask(modes)).toBe("1 0 0");
  process.kill(pid, signal);
  expect(await terminal.sees("back at the 1st prompt")).toContain(parting);
  expect(await terminal.ask(modes)).toBe("0 1 1");
  expect(read("after")).toBe(read("before"));
});

test("under NO_COLOR and CI there is no colour, borders line up, and the selection still shows", async () => {
  const { terminal } = await openConsole("NO_COLOR=1 CI=true");
  await terminal.press("l");
  const screen = await terminal.sees("┏ Codex");
  expect(await terminal.styledScreen()).not.toMatch(/\[(38;|3[0-7]m|9[0-7]m)/);
  expect(
    screen
      .split("\n")
      .filter((line) => line.includes("wide"))
      .map((line) => stringWidth(line)),
  ).toEqual([100]);
});

test("copying reaches the terminal's clipboard, and an incident its bell", async () => {
  const { terminal } = await openConsole();
  await terminal.tmux("set", "-g", "set-clipboard", "on");
  await terminal.press("y");
  await terminal.sees("clipboard");
  expect(await terminal.tmux("show-buffer")).toBe("東京 🦉 wide");

  expect(await terminal.ask("#{window_bell_flag}")).toBe("0");
  await terminal.press("p");
  await terminal.sees("enter pause");
  await terminal.press("Enter");
  await terminal.sees("NEEDS YOU");
  expect(await terminal.ask("#{window_bell_flag}")).toBe("1");
});

test("an arrow key that is split after its Escape is one key, and keypad Enter confirms", async () => {
  const { terminal } = await openConsole("printf '\\033=';");
  expect(await terminal.ask("#{keypad_flag}")).toBe("0");
  await terminal.press("p");
  await terminal.sees("enter pause");
  await terminal.type("lunch");
  await terminal.sendInPieces(20, "\x1b", "[D");
  await terminal.type("time");
  await terminal.sees("lunchtime");
  await terminal.sendInPieces(0, "\x1bOM");
  await terminal.sees(/Paused for: lunchtime.*paused until 2026-10-27/s);
});

test.each([
  ["Ctrl-Z", (terminal: Tmux) => terminal.press("C-z")],
  ["SIGTSTP", (_: Tmux, pid: number) => process.kill(pid, "SIGTSTP")],
])(
  "%s gives the shell its terminal, and fg brings the console back at the new size, twice over",
  async (_, suspend) => {
    const { terminal, read, pid } = await openConsole();
    const modes = "#{alternate_on} #{cursor_flag} #{wrap_flag}";
    for (const columns of [120, 90]) {
      await suspend(terminal, pid);
      await terminal.sees(/Stopped.*ready\$\s*$/s);
      expect(await terminal.ask(modes)).toBe("0 1 1");
      await terminal.resize(columns, 30);
      await terminal.run("clear; fg");
      await terminal.sees("wide");
      await terminal.press("?");
      const screen = await terminal.sees("Next or previous view");
      expect(screen.split("\n").find((line) => line.includes("┏ Keys"))).toHaveLength(columns);
      expect(await terminal.ask(modes)).toBe("1 0 0");
      await terminal.press("Escape");
      await terminal.sees("v void");
    }
    expect(read("after")).toBe(read("before"));
  },
);

test("Ctrl-Z does not stop a console that no shell could bring back", async () => {
  const dir = scratchDir();
  const terminal = await Tmux.open(dir, 100, 30);
  onTestFinished(() => terminal.hangUp());
  await terminal.run(`exec node '${bundle}' ~/pid`);
  await terminal.sees("wide");
  await terminal.press("C-z");
  await terminal.sees("wide");
  await terminal.press("?");
  await terminal.sees("Next or previous view");
});

test("keys in an extended encoding work, also after a suspension, and kitty's flags are put back each time", async () => {
  const dir = scratchDir();
  const terminal = await Tmux.open(dir, 100, 30);
  onTestFinished(() => terminal.hangUp());
  await terminal.tmux("pipe-pane", `cat >'${join(dir, "output")}'`);
  await terminal.run(`node '${bundle}' ~/pid`);
  for (const [escapeKey, suspendKey] of [
    ["\x1b[27u", "\x1b[122;5u"],
    ["\x1b[27;5;91~", "\x1b[27;5;122~"],
  ] as const) {
    await terminal.sees("wide");
    await terminal.press("?");
    await terminal.sees("┏ Keys");
    await terminal.sendInPieces(0, escapeKey);
    await terminal.sees((screen) => !screen.includes("┏ Keys"));
    await terminal.sendInPieces(0, suspendKey);
    await terminal.sees("Stopped");
    await terminal.run("fg");
  }
  await terminal.sees("wide");
  await terminal.sendInPieces(0, "\x1b[99;5u");
  await terminal.sees("left in good order");

  const names: Record<string, string> = { "?1049h": "", ">0u": "push", "<u": "pop", "?1049l": "|" };
  const changes = () =>
    readFileSync(join(dir, "output"), "utf8")
      .match(/\?1049[hl]|>0u|<u/g)
      ?.map((sequence) => names[sequence])
      .join("");
  await expect.poll(changes).toMatch(/^((pushpop)+\|){3}$/);
});
