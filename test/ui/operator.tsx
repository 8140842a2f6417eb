import { render } from "ink-testing-library";
import stripAnsi from "strip-ansi";
import { onTestFinished, vi } from "vitest";
import { App } from "../../src/ui/components/app.js";
import { Presenter } from "../../src/ui/presenter.js";
import { type ConsoleOptions, Session } from "../../src/ui/session.js";
import { escapeWaitMs, InputReader } from "../../src/ui/terminal/input.js";
import type { FakeEngine } from "./fake-engine.js";
import { sinceMs } from "./records.js";

const keyBytes: Record<string, string> = { enter: "\r", esc: "\x1b", up: "\x1b[A", right: "\x1b[C", backspace: "\x7f" };

/** Someone at a console that Ink draws, on a clock that moves only when they wait. */
export async function attach(engine: FakeEngine, changes: Partial<ConsoleOptions> & { size?: [number, number] } = {}) {
  vi.useFakeTimers({ toFake: ["performance", "setTimeout", "clearTimeout"] });
  const [width, height] = changes.size ?? [80, 24];
  const host = {
    drawSoon: vi.fn(),
    forgetScreen: vi.fn(),
    ring: vi.fn(),
    copy: vi.fn(),
    suspend: vi.fn(),
    leave: vi.fn(),
  };
  const options = { operations: engine.operations, readOnly: false, banner: null, leaving: "keeps-running" } as const;
  const session = new Session({ ...options, sinceMs, ...changes }, host);
  const presenter = new Presenter(session);
  const reader = new InputReader((inputs) => presenter.handle(inputs, { width, height }));
  const ink = render(<App frame={presenter.present({ width, height })} />);
  Object.defineProperty(ink.stdout, "columns", { value: width });
  engine.operations.watch((update) => session.receive(update));
  onTestFinished(() => {
    ink.unmount();
    vi.useRealTimers();
  });

  /** Lays out frames until no more answers arrive. */
  async function settle() {
    do {
      host.drawSoon.mockClear();
      presenter.present({ width, height });
      await new Promise(setImmediate);
    } while (host.drawSoon.mock.calls.length > 0);
  }

  async function wait(ms: number) {
    vi.advanceTimersByTime(ms);
    await settle();
  }

  async function send(...chunks: string[]) {
    for (const chunk of chunks) {
      await wait(20);
      reader.read(chunk);
      await wait(chunk === keyBytes.esc ? escapeWaitMs : 0);
    }
  }

  function styled() {
    ink.rerender(<App frame={presenter.present({ width, height })} />);
    return ink.lastFrame() ?? "";
  }

  await settle();
  const screen = () => stripAnsi(styled());
  return {
    host,
    session,
    presenter,
    wait,
    send,
    styled,
    screen,
    /** Where the operator is. */
    route: () => session.view.route,
    press: (...keys: string[]) => send(...keys.map((key) => keyBytes[key] ?? key)),
    type: (text: string) => send(...text),
    /** The screen with each run of spaces as one, so that a test need not know the columns' widths. */
    reads: () => screen().replace(/ +/g, " "),
    selectedRow: () =>
      screen()
        .split("\n")
        .findIndex((line) => line.startsWith("▌")),
    selected: () => /^▌(.*)/m.exec(screen())?.[1],
    /** Tells the console of a change, and waits out its longest rest between requests. */
    async change() {
      engine.emit({ type: "changed" });
      await wait(10_000);
    },
  };
}
