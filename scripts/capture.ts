// Redraws docs/console.svg from a real rehearsal in tmux.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pitbossProgram } from "../test/support/pitboss.js";
import { Tmux } from "../test/support/tmux.js";
import { terminalSvg } from "./terminal-svg.js";

const [columns, rows] = [136, 32];
const theme = { background: "#16181d", foreground: "#d8dce3" };

const dir = mkdtempSync(join(tmpdir(), "pitboss-capture-"));
const terminal = await Tmux.open(dir, columns, rows);
try {
  await terminal.run(`'${process.execPath}' '${pitbossProgram}' rehearse --seed 1`);
  await terminal.sees(/Pending \d/);
  // One round on screen, in which some agents have bet and some have not.
  await terminal.sees((screen) => /BET .*BET /s.test(screen) && /left/.test(screen) && !/ended/.test(screen));
  const svg = await terminalSvg(await terminal.styledScreen(), columns, rows, theme);
  writeFileSync(join(import.meta.dirname, "../docs/console.svg"), svg);
  await terminal.press("q");
  await terminal.sees("The rehearsal has ended");
} finally {
  await terminal.hangUp();
  rmSync(dir, { recursive: true, force: true });
}
