import { isatty } from "node:tty";

/** Under `npm start` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const echoMs = 100;

/** The first signal calls `stop`, and any later one `insist`. Returns the way to stop listening. */
export function onStopSignals({ stop, insist }: { stop(): void; insist(): void }): () => void {
  let firstAtMs: number | null = null;
  const onSignal = (): void => {
    if (firstAtMs === null) {
      firstAtMs = performance.now();
      stop();
    } else if (performance.now() - firstAtMs > echoMs) insist();
  };
  // Losing the terminal never cuts a run short, and under `nohup` it means nothing.
  const onTerminal = isatty(1);
  const onHangUp = (): void => {
    if (onTerminal && firstAtMs === null) onSignal();
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal).on("SIGHUP", onHangUp);
  return () => process.off("SIGINT", onSignal).off("SIGTERM", onSignal).off("SIGHUP", onHangUp);
}
