import type { BenchHandler, GatedRun, Launch } from "../contract/agent.js";
import type { Contestant } from "../contract/contestant.js";
import { InfrastructureError, messageOf } from "../contract/failure.js";
import { minuteMs } from "../contract/units.js";
import type { RunnerOptions } from "./agent-runner.js";
import { isGatewaysOwn } from "./gateway/plan.js";
import { PlainReader } from "./plain-reader.js";
import type { ProcessTree, SpawnTree } from "./process-tree.js";
import type { Program, StreamReader } from "./program.js";
import { Redactor } from "./redaction/redactor.js";
import { declaredSecretsAmong } from "./redaction/roster-secrets.js";
import { supervise } from "./run/supervise.js";
import { asShell, attachedTo } from "./shell.js";
import { withTimeLimit } from "./time-limit.js";

/** A Program whose fields, other than `argv`, default to empty. */
export type ProgramParts = Pick<Program, "argv"> & Partial<Omit<Program, "reader">>;

interface CaptureOptions {
  limitMs?: number;
  bench?: BenchHandler;
  reader?: StreamReader;
}

interface Captured {
  /** Null if it was stopped, by the signal or the time limit. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Runs programs. Each method rejects with an InfrastructureError if the program cannot reach the gate. */
export class Sandbox {
  private readonly exchangeKeys: string[];

  constructor(
    private readonly options: RunnerOptions,
    private readonly spawnTree: SpawnTree,
  ) {
    const { contestants, env } = options;
    this.exchangeKeys = contestants.flatMap(({ venueKeyEnv }) => (venueKeyEnv && env[venueKeyEnv]?.trim()) || []);
  }

  get hasPrivateNetwork(): boolean {
    return this.options.network === "private";
  }

  get hidesKeys(): boolean {
    return this.hasPrivateNetwork && this.options.hideKeys === true;
  }

  /** The variables that a contestant's `env` passes into its sandbox, where they are set. */
  variablesOf(contestant: Contestant): Record<string, string> {
    return Object.fromEntries(
      Object.entries(this.options.env).flatMap(([name, value]) =>
        value !== undefined && contestant.env.includes(name) ? [[name, value]] : [],
      ),
    );
  }

  /** Sets up a program's sandbox, and leaves the program waiting at the start gate. */
  async launch(parts: ProgramParts & Pick<Program, "reader">, launch: Launch): Promise<GatedRun> {
    const shell = launch.task && this.options.shell;
    const own: Program = {
      env: {},
      stdin: "",
      mounts: [],
      allow: [],
      gateway: null,
      files: [],
      keptDir: null,
      secrets: [],
      ...parts,
    };
    const program = shell ? asShell(own, shell) : own;
    const isGiven = (value: string): boolean => !this.exchangeKeys.includes(value.trim());
    const env = Object.entries(program.env).filter(([, value]) => isGiven(value));
    const secrets = [...program.secrets, ...declaredSecretsAmong(env, this.options)];
    const redactor = new Redactor(secrets.filter((value) => isGiven(value) && !isGatewaysOwn(value, program.gateway)));
    let tree: ProcessTree | undefined;
    try {
      tree = await this.spawnTree({ ...program, env: Object.fromEntries(env) }, launch.bench !== null, launch.signal);
      return await supervise(shell ? attachedTo(shell, tree) : tree, program.reader, launch, redactor);
    } catch (error) {
      tree?.kill();
      tree?.release();
      if (!launch.signal.aborted) throw new InfrastructureError("sandbox", redactor.redact(messageOf(error)));
      const { ending } = program.reader.end({ exitCode: null, stopped: true }, null);
      return { start: () => {}, ending: Promise.resolve(ending), redact: redactor.redact };
    }
  }

  /** Runs a short program to its end. */
  capture(parts: ProgramParts, signal: AbortSignal, options: CaptureOptions = {}): Promise<Captured> {
    return this.runShortProgram(parts, signal, options, (run) => run.start());
  }

  /** Shows that a program could be run, without running it. */
  async tryGate(parts: ProgramParts, signal: AbortSignal): Promise<void> {
    await this.runShortProgram(parts, signal, {}, (_, stop) => stop());
    signal.throwIfAborted();
  }

  private runShortProgram(
    parts: ProgramParts,
    outerSignal: AbortSignal,
    { limitMs = minuteMs, bench, reader = new PlainReader() }: CaptureOptions,
    atGate: (run: GatedRun, stop: () => void) => void,
  ): Promise<Captured> {
    return withTimeLimit(limitMs, outerSignal, async (signal, stop) => {
      const stderr: string[] = [];
      const launch: Launch = {
        prompt: "",
        bench: bench ?? null,
        allowanceMs: limitMs,
        seed: "",
        signal,
        onEvent: ({ kind, text }) => kind === "stderr" && stderr.push(text),
        onModel: () => {},
      };
      const run = await this.launch({ ...parts, reader }, launch);
      atGate(run, stop);
      const { answer, exitCode, failure } = await run.ending;
      if (failure) throw new InfrastructureError(failure.cause, failure.detail);
      return { exitCode, stdout: run.redact(answer), stderr: stderr.join("\n") };
    });
  }
}
