import { execa } from "execa";

export const size = { cols: 160, rows: 45 };
export const frameEnd = "\x1b[?2026l";
const patienceMs = 300_000;

/** Node with those arguments, on a pseudo-terminal of 160×45, which `script` provides. */
export class PseudoTerminal {
  bytes = 0;
  private recorded: string | null = null;
  readonly ended: Promise<unknown>;
  private readonly script;
  private onText = (_: string): void => {};

  constructor(nodeArguments: string[], env: Record<string, string> = {}) {
    const words = [process.execPath, ...nodeArguments].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
    const command = `stty cols ${size.cols} rows ${size.rows}; exec ${words.join(" ")}`;
    this.script = execa("script", ["--quiet", "--command", command, "/dev/null"], {
      env: { ...env, PATH: process.env.PATH, TERM: "xterm-256color", LANG: "C.UTF-8" },
      extendEnv: false,
      buffer: false,
      reject: false,
    });
    this.ended = this.script.then();
    this.script.stdout.setEncoding("utf8").on("data", (text: string) => {
      this.bytes += Buffer.byteLength(text);
      if (this.recorded !== null) this.recorded += text;
      this.onText(text);
    });
  }

  get isOpen(): boolean {
    return this.script.exitCode === null;
  }

  /** Returns the output since the last call. None is kept before the first. */
  record(): string {
    const text = this.recorded ?? "";
    this.recorded = "";
    return text;
  }

  press(key: string): void {
    this.script.stdin.write(key);
  }

  /** Resolves at the end of the next frame that sends `awaitedText`. */
  frameWith(awaitedText: string): Promise<void> {
    let seen = "";
    return new Promise((resolve, reject) => {
      const fail = (): void =>
        reject(new Error(`The program never drew "${awaitedText}": ${JSON.stringify(seen.slice(-500))}`));
      void this.ended.then(fail);
      setTimeout(fail, patienceMs).unref();
      this.onText = (text) => {
        seen += text;
        if (!seen.includes(awaitedText) || !seen.includes(frameEnd, seen.indexOf(awaitedText))) return;
        this.onText = () => {};
        resolve();
      };
    });
  }
}
