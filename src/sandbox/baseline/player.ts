import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { secondMs } from "../../contract/units.js";
import { type Random, seededRandom } from "./random.js";
import { lineOf, type StepKind } from "./steps.js";
import type { Strategy } from "./strategies.js";

const shortestPaceMs = 10 * secondMs;
const longestPaceMs = 22 * secondMs;

/** What a baseline uses to play: seeded random numbers, pacing, printing and calls to `bench`. */
export class Player {
  readonly paced: boolean;
  /** Random numbers for pauses and wording only, so that a paced run makes the same choices as an unpaced one. */
  readonly displayRandom: Random;
  private readonly paceMs: number;

  constructor(
    readonly strategy: Strategy,
    private readonly seed: string,
    maxPaceMs: number,
  ) {
    this.displayRandom = seededRandom(`whim ${seed}`);
    this.paceMs = Math.min(maxPaceMs, shortestPaceMs + this.displayRandom() * (longestPaceMs - shortestPaceMs));
    this.paced = this.paceMs > 0;
  }

  randomFor(question: string): Random {
    return seededRandom(`${this.seed} ${question}`);
  }

  /** Runs the steps in order, with random pauses that add up to `paceMs`. A text is a thought to say. */
  perform(steps: (string | (() => void))[]): void {
    const weights = steps.map(() => 0.5 + this.displayRandom());
    const unitMs = this.paceMs / weights.reduce((sum, weight) => sum + weight, 0);
    for (const [index, step] of steps.entries()) {
      if (typeof step === "string") this.say("thought", step);
      else step();
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, (weights[index] ?? 0) * unitMs);
    }
  }

  say(kind: StepKind, text: string): void {
    process.stdout.write(lineOf(kind, text));
  }

  /** Runs the real `bench`, and shows its result or its refusal. Returns whether it succeeded. */
  bench<Result>(args: string[], summarise: (result: Result) => string): boolean {
    const shown = args.map((arg) => (/^[\w.-]+$/.test(arg) ? arg : `'${arg}'`));
    this.say("tool", `$ bench ${shown.join(" ")}`);
    const { status, stdout, stderr } = spawnSync(process.execPath, [join(__dirname, "bench.cjs"), ...args], {
      encoding: "utf8",
    });
    this.say("tool-result", status === 0 ? summarise(JSON.parse(stdout)) : `${stdout}${stderr}`);
    return status === 0;
  }
}
