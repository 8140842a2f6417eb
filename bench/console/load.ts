// What both programs under test are fed, and how they report to the benchmark.
import { appendFileSync } from "node:fs";

export const panes = 12;
const linesPerSecond = 50;
const words =
  `the market prices owls foxes injury report starters home form odds book thin because however recent season
  suggests probability resolves source official closing volume favourite underdog weather 62% 0.38 2026 edge`.split(
    /\s+/,
  );

const [mode, reportFile = ""] = process.argv.slice(2);

/** Gives each pane its lines, no two alike, and keeps them coming if the mode is `streaming`. */
export function stream(onLine: (pane: number, text: string) => void): void {
  report(process.pid);
  process.on("SIGUSR2", () => {
    globalThis.gc?.();
    report(process.memoryUsage().heapUsed);
  });

  const startMs = performance.now();
  let sent = 0;
  let seed = 1;
  const word = (): string => {
    seed = (seed * 48_271) % 2_147_483_647;
    return words[seed % words.length] ?? "";
  };
  const sendUpTo = (due: number): void => {
    for (; sent < due; sent++) {
      for (let pane = 0; pane < panes; pane++) onLine(pane, `${sent} ${Array.from({ length: 7 }, word).join(" ")}`);
    }
  };
  sendUpTo(20);
  // Lines are due by the clock, so that a program that falls behind is not given less to do.
  if (mode === "streaming")
    setInterval(() => sendUpTo(((performance.now() - startMs) / 1000) * linesPerSecond), 1000 / linesPerSecond);
}

function report(figure: number): void {
  appendFileSync(reportFile, `${figure}\n`);
}
