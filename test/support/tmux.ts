import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";

const patienceMs = 60_000;
/** Keys any closer together would count as pasted. */
const betweenKeysMs = 40;

/** A real terminal with a shell in it, on a tmux server of its own. */
export class Tmux {
  private constructor(private readonly dir: string) {}

  /** `dir` holds the server's socket, and is the shell's home. */
  static async open(dir: string, columns: number, rows: number) {
    const terminal = new Tmux(dir);
    const size = ["-x", String(columns), "-y", String(rows)];
    const shell = ["env", "PS1=ready$ ", "bash", "--norc"];
    await terminal.tmux("new-session", "-d", ...size, ...shell, ";", "set", "status", "off");
    await terminal.sees("ready$");
    return terminal;
  }

  async tmux(...args: string[]) {
    const { stdout } = await execa("tmux", ["-u", "-f", "/dev/null", "-S", join(this.dir, "tmux"), ...args], {
      env: { HOME: this.dir, PATH: process.env.PATH, TMPDIR: this.dir, LANG: "C.UTF-8" },
      extendEnv: false,
    });
    return stdout;
  }

  /** A tmux format, such as `#{alternate_on}`. */
  ask(format: string) {
    return this.tmux("display-message", "-p", format);
  }

  screen() {
    return this.tmux("capture-pane", "-p");
  }

  styledScreen() {
    return this.tmux("capture-pane", "-p", "-e", "-N");
  }

  async run(command: string) {
    await this.type(command);
    await this.press("Enter");
  }

  type(text: string) {
    return this.tmux("send-keys", "-l", "--", text);
  }

  async press(...keys: string[]) {
    for (const key of keys) {
      await sleep(betweenKeysMs);
      await this.tmux("send-keys", key);
    }
  }

  /** Bytes as a terminal sends them, in pieces that arrive `gapMs` apart. */
  async sendInPieces(gapMs: number, ...pieces: string[]) {
    await sleep(betweenKeysMs);
    const sends = pieces.map((piece) => [
      "send-keys",
      "-H",
      ...[...Buffer.from(piece)].map((byte) => byte.toString(16)),
    ]);
    const pause = [";", "run-shell", "-d", String(gapMs / 1000), ";"];
    await this.tmux(...sends.flatMap((send, index) => (index === 0 ? send : [...pause, ...send])));
  }

  async paste(text: string) {
    await this.tmux("set-buffer", text, ";", "paste-buffer", "-p", "-d");
  }

  resize(columns: number, rows: number) {
    return this.tmux("resize-window", "-x", String(columns), "-y", String(rows));
  }

  /** Waits for a screen, in which each run of spaces counts as one. */
  async sees(wanted: string | RegExp | ((screen: string) => boolean)) {
    const deadlineMs = Date.now() + patienceMs;
    for (;;) {
      const screen = await this.screen();
      const text = screen.replace(/ +/g, " ");
      const found =
        typeof wanted === "function"
          ? wanted(text)
          : typeof wanted === "string"
            ? text.includes(wanted)
            : wanted.test(text);
      if (found) return screen;
      if (Date.now() > deadlineMs) throw new Error(`Never saw ${wanted}. The screen is:\n${screen}`);
      await sleep(50);
    }
  }

  /** As when an SSH link drops. */
  async hangUp() {
    await this.tmux("kill-server").catch(() => {});
  }
}
