// The built command's overview at 160×45, attached to a running engine.
import { setTimeout as sleep } from "node:timers/promises";
import type { Home } from "../src/engine/core/home.js";
import { runMarks } from "../src/text/digest.js";
import { pitboss, pitbossProgram } from "../test/support/pitboss.js";
import { PseudoTerminal } from "./console/pseudo-terminal.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";

const openings = 7;
const restMs = 30_000;
/** Only the standings draw an interval's mean. */
const standingsSign = "●";

export async function benchConsoleAtRest(tenYears: Home, oneYear: Home, scratchDir: string): Promise<Figure[]> {
  const homes = [tenYears, oneYear];
  try {
    for (const { dir } of homes) await pitboss(["run", "--background", "--home", dir], { reject: true });
    const timesMs = await mediansInTurns(
      openings,
      homes.map((home) => async () => (await visit(home, scratchDir, 0)).overviewMs),
    );
    const { standingsMs, kBps } = await visit(tenYears, scratchDir, restMs);
    return [
      ratioFigure("ten years against one: the overview on screen", timesMs, "with one year", "1.5 times"),
      {
        figure: "its standings follow, with ten years",
        measured: `${(standingsMs / 1000).toFixed(1)} s later`,
        reference: "",
        target: "",
      },
      {
        figure: "bytes to the terminal, at rest",
        measured: `${kBps.toFixed(2)} kB/s`,
        reference: "",
        target: "under 1 kB/s",
      },
    ];
  } finally {
    for (const { dir } of homes) await pitboss(["stop", "--home", dir]);
  }
}

/** Every visit waits for the standings, so that their job does not slow the next one. */
async function visit(
  home: Home,
  userDir: string,
  stayMs: number,
): Promise<Record<"overviewMs" | "standingsMs" | "kBps", number>> {
  const terminal = new PseudoTerminal([pitbossProgram, "--home", home.dir], { HOME: userDir });
  const overviewMs = await timeMs(() => terminal.frameWith(runMarks.answered.repeat(3)));
  const standingsMs = await timeMs(() => terminal.frameWith(standingsSign));
  const bytesBefore = terminal.bytes;
  const stayedMs = await timeMs(() => sleep(stayMs));
  const kBps = (terminal.bytes - bytesBefore) / stayedMs;
  terminal.press("q");
  await terminal.ended;
  return { overviewMs, standingsMs, kBps };
}
