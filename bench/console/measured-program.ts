import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { timeMs } from "../figure.js";
import { PseudoTerminal } from "./pseudo-terminal.js";

const clockTicksPerSecond = 100;

/** A program that reports on itself through a file, on a pseudo-terminal. */
export class MeasuredProgram {
  readonly terminal: PseudoTerminal;
  private readonly reportFile: string;

  constructor(program: string, mode: "streaming" | "countdowns") {
    this.reportFile = `${program}.${mode}`;
    rmSync(this.reportFile, { force: true });
    this.terminal = new PseudoTerminal(["--expose-gc", program, mode, this.reportFile]);
  }

  pid(): Promise<number> {
    return this.reported(0);
  }

  async cpuSeconds(): Promise<number> {
    const fields = readFileSync(`/proc/${await this.pid()}/stat`, "utf8").split(" ");
    return (Number(fields[13]) + Number(fields[14])) / clockTicksPerSecond;
  }

  /** The live heap, after a full garbage collection. */
  async heapBytes(): Promise<number> {
    const pid = await this.pid();
    const next = this.reports().length;
    process.kill(pid, "SIGUSR2");
    return this.reported(next);
  }

  /** The time from a key press to the end of the first frame that contains `awaitedText`. */
  keyToFrameMs(key: string, awaitedText: string): Promise<number> {
    return timeMs(() => {
      this.terminal.press(key);
      return this.terminal.frameWith(awaitedText);
    });
  }

  async end(): Promise<void> {
    process.kill(await this.pid(), "SIGKILL");
    await this.terminal.ended;
  }

  private reports(): number[] {
    return existsSync(this.reportFile)
      ? readFileSync(this.reportFile, "utf8").split("\n").slice(0, -1).map(Number)
      : [];
  }

  private async reported(index: number): Promise<number> {
    while (this.terminal.isOpen) {
      const figure = this.reports()[index];
      if (figure !== undefined) return figure;
      await sleep(20);
    }
    throw new Error(`The program that writes ${this.reportFile} ended early.`);
  }
}
