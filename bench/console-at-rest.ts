// The built command's overview at 160×45, attached to a running engine.
import { setTimeout as sleep } from "node:timers/promises";
import type { Home } from "../src/engine/base/home.js";
import { pitboss, pitbossProgram } from "../test/support/pitboss.js";
import { PseudoTerminal } from "./console/pseudo-terminal.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";

const openings = 7;
const restMs = 30_000;
/** The projection comes with the digest, which is the last report that the overview waits for. */
const overviewSign = "heading";
/** Only the standings draw an interval's mean. */
const standingsSign = "●";

export async function benchConsoleAtRest(tenYears: Home, oneYear: Home, userDir: string): Promise<Figure[]> {
  const openingMs = (home: Home) => (): Promise<number> =>
    visit(home, userDir, (terminal) => timeMs(() => terminal.frameWith(overviewSign)));
  const timesMs = await mediansInTurns(openings, [tenYears, oneYear].map(openingMs));
  return [
    ratioFigure("ten years against one: the overview on screen", timesMs, "with one year", "1.5 times"),
    await visit(oneYear, userDir, rest),
  ];
}

async function rest(terminal: PseudoTerminal): Promise<Figure> {
  await terminal.frameWith(standingsSign);
  const bytesBefore = terminal.bytes;
  const restedMs = await timeMs(() => sleep(restMs));
  const measured = `${((terminal.bytes - bytesBefore) / restedMs).toFixed(2)} kB/s`;
  return { figure: "bytes to the terminal, at rest", measured, reference: "", target: "under 1 kB/s" };
}

/** Each visit has an engine of its own, so that the standings that one asks for do not slow the next. */
async function visit<Result>(
  { dir }: Home,
  userDir: string,
  measure: (terminal: PseudoTerminal) => Promise<Result>,
): Promise<Result> {
  await pitboss(["run", "--background", "--home", dir], { reject: true });
  const terminal = new PseudoTerminal([pitbossProgram, "--home", dir], { HOME: userDir });
  try {
    return await measure(terminal);
  } finally {
    terminal.press("q");
    await terminal.ended;
    await pitboss(["stop", "--home", dir]);
  }
}
