import { existsSync, readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

const clockTicksPerSecond = 100;

/** A program under test on a pseudo-terminal of 160×45, which `script` provides. */
export class MeasuredProgram {
  bytes = 0;
  private readonly reportFile: string;
  private readonly script;
  private onText = (_: string): void => {};

  constructor(program: string, mode: "streaming" | "countdowns") {
    this.reportFile = `${program}.${mode}`;
    rmSync(this.reportFile, { force: true });
    const command = 'stty cols 160 rows 45; exec "$NODE" --expose-gc "$PROGRAM" "$MODE" "$REPORT"';
    const env = { NODE: process.execPath, PROGRAM: program, MODE: mode, REPORT: this.reportFile };
    this.script = execa("script", ["--quiet", "--command", command, "/dev/null"], {
      env: { ...env, PATH: process.env.PATH, TERM: "xterm-256color", LANG: "C.UTF-8" },
      extendEnv: false,
      buffer: false,
      reject: false,
    });
    this.script.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.bytes += Buffer.byteLength(text);
      this.onText(text);
    });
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

  /** The time from a key press to the end of the first frame that contains `sign`. */
  async keyToFrameMs(key: string, sign: string): Promise<number> {
    const startMs = performance.now();
    let seen = "";
    await new Promise<void>((resolve) => {
      this.onText = (text) => {
        seen += text;
        if (seen.includes(sign) && seen.includes("\x1b[?2026l", seen.indexOf(sign))) resolve();
      };
      this.script.stdin.write(key);
    });
    this.onText = () => {};
    return performance.now() - startMs;
  }

  async end(): Promise<void> {
    process.kill(await this.pid(), "SIGKILL");
    await this.script;
  }

  private reports(): number[] {
    return existsSync(this.reportFile)
      ? readFileSync(this.reportFile, "utf8").split("\n").slice(0, -1).map(Number)
      : [];
  }

  private async reported(index: number): Promise<number> {
    while (this.script.exitCode === null) {
      const figure = this.reports()[index];
      if (figure !== undefined) return figure;
      await sleep(20);
    }
    throw new Error(`The program that writes ${this.reportFile} ended early.`);
  }
}
