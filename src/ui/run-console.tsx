import { EventEmitter } from "node:events";
import { render } from "ink";
import { App } from "./components/app.js";
import { Presenter } from "./presenter.js";
import { type ConsoleOptions, Session } from "./session.js";
import { Pacer } from "./terminal/pacer.js";
import { Terminal } from "./terminal/terminal.js";

/** Runs the console on this process's terminal, until the operator leaves or the terminal hangs up. */
export async function runConsole(options: ConsoleOptions): Promise<void> {
  const terminal = new Terminal({
    onInput: (inputs) => {
      presenter.handle(inputs, terminal.size);
      pacer.now();
    },
    onResize: () => pacer.now(),
    onSent: (bytes) => pacer.sent(bytes),
    onEnd: () => leave(),
  });
  const session = new Session(options, {
    drawSoon: () => pacer.soon(),
    forgetScreen: () => terminal.forgetScreen(),
    ring: () => terminal.ring(),
    copy: (text) => terminal.copy(text),
    suspend: () => void terminal.suspend(),
    leave: () => leave(),
  });
  const presenter = new Presenter(session);

  // In debug mode Ink writes each frame whole, without throttling or cursor codes. Pacer and Terminal supply those.
  const stdout = Object.assign(new EventEmitter(), { columns: 1, write: (frame: string) => terminal.show(frame) });
  const ink = render(null, {
    stdout: stdout as unknown as NodeJS.WriteStream,
    debug: true,
    patchConsole: false,
    isScreenReaderEnabled: false,
  });
  const pacer = new Pacer(() => {
    stdout.columns = terminal.size.width;
    ink.rerender(<App frame={presenter.present(terminal.size)} />);
    return presenter.untilTickMs();
  });
  function leave(): void {
    pacer.stop();
    ink.unmount();
  }

  const stopWatching = options.operations.watch((update) => session.receive(update));
  try {
    const exited = ink.waitUntilExit();
    pacer.now();
    await exited;
  } finally {
    pacer.stop();
    stopWatching();
    if (presenter.lookedAtMs !== null) options.recordLook?.(presenter.lookedAtMs);
    await terminal.close();
  }
}
