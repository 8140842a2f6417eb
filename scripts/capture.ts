// Redraws the README's pictures from real rehearsals: the console in tmux, and the site in Chromium.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../test/support/chromium.js";
import { pitboss, pitbossProgram } from "../test/support/pitboss.js";
import { Tmux } from "../test/support/tmux.js";
import { terminalSvg } from "./terminal-svg.js";

const [columns, rows] = [136, 32];
const theme = { background: "#16181d", foreground: "#d8dce3" };

const dir = mkdtempSync(join(tmpdir(), "pitboss-capture-"));
try {
  await captureConsole(join(import.meta.dirname, "../docs/console.svg"));
  await captureSite(join(import.meta.dirname, "../docs/site.png"));
} finally {
  rmSync(dir, { recursive: true, force: true });
}

async function captureConsole(file: string): Promise<void> {
  const terminal = await Tmux.open(dir, columns, rows);
  try {
    await terminal.run(`'${process.execPath}' '${pitbossProgram}' rehearse --seed 1`);
    await terminal.sees(/Pending \d/);
    // One round on screen, in which some agents have bet and some have not.
    await terminal.sees((screen) => /BET .*BET /s.test(screen) && /left/.test(screen) && !/ended/.test(screen));
    writeFileSync(file, await terminalSvg(await terminal.styledScreen(), columns, rows, theme));
    await terminal.press("q");
    await terminal.sees("The rehearsal has ended");
  } finally {
    await terminal.hangUp();
  }
}

async function captureSite(file: string): Promise<void> {
  const [home, site] = [join(dir, "trial"), join(dir, "site")];
  await pitboss(["rehearse", "--headless", "--seed", "1", "--home", home], { reject: true });
  await pitboss(["export", "--home", home, "--out", site], { reject: true });
  await pitboss(["site", site], { reject: true });
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1240, height: 895 } });
    await page.goto(`file://${site}/index.html`);
    await page.screenshot({ path: file });
  } finally {
    await browser.close();
  }
}
