import { EventEmitter, once } from "node:events";
import { isatty } from "node:tty";

/** Under `npm start` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const echoMs = 100;

export interface StopSignals {
  /** Gives the signal's name. */
  first: Promise<string>;
  second: Promise<unknown>;
  stopListening(): void;
}

/** SIGINT and SIGTERM no longer end the process, and settle these promises instead. */
export function listenForStopSignals(): StopSignals {
  const heard = new EventEmitter();
  let firstAtMs: number | null = null;
  const onSignal = (signal: string): void => {
    const nowMs = performance.now();
    firstAtMs ??= nowMs;
    heard.emit(nowMs - firstAtMs > echoMs ? "second" : "first", signal);
  };
  // SIGHUP can only be the first signal, so closing the terminal voids no round. With no terminal (`nohup`) it is ignored.
  const onTerminal = isatty(1);
  const onHangUp = (): void => {
    if (onTerminal && firstAtMs === null) onSignal("SIGHUP");
  };
  process.on("SIGINT", onSignal).on("SIGTERM", onSignal).on("SIGHUP", onHangUp);
  return {
    first: once(heard, "first").then(([signal]) => signal),
    second: once(heard, "second"),
    stopListening: () => process.off("SIGINT", onSignal).off("SIGTERM", onSignal).off("SIGHUP", onHangUp),
  };
}
