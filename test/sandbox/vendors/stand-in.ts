import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Contestant, VendorCli } from "../../../src/contract/contestant.js";
import type { RunnerOptions } from "../../../src/sandbox/agent-runner.js";
import { openRunner } from "../../../src/sandbox/open-runner.js";
import { contestantWith, runnerOptions } from "../../support/runner.js";
import { scratchDir } from "../../support/scratch.js";
import { models, recording } from "./recordings.js";

export function put(path: string, content: string | Buffer | object) {
  mkdirSync(dirname(path), { recursive: true });
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(path, isRaw ? content : JSON.stringify(content), { mode: 0o755 });
  return path;
}

export function scriptOf(body: string, version = "9.8.7") {
  return `#!/bin/bash\n[ "$1" = --version ] && exec echo "cli ${version} (abc)"\n${body}\n`;
}

/** Shell commands that print a recording. */
export function printing(cli: VendorCli, name: string) {
  const { stdout, stderr } = recording(cli, name);
  return `cat <<'END'\n${stdout.join("\n")}\nEND\ncat >&2 <<'END'\n${stderr.join("\n")}\nEND\n`;
}

/** A contestant whose CLI is a shell script, installed under a home of its own. */
export function standIn(cli: VendorCli, body: string, fields: Partial<Contestant> = {}) {
  const home = scratchDir();
  const program = put(join(home, ".local/bin", cli), scriptOf(body));
  const contestant = contestantWith({ key: cli, cli, model: models[cli], reasoning: "max", ...fields });
  return { contestant, home, program, env: { HOME: home } };
}

export function checkOf(
  contestant: Contestant,
  options: Partial<RunnerOptions>,
  signal = new AbortController().signal,
) {
  const runner = openRunner(runnerOptions({ contestants: [contestant], ...options }));
  return runner.agent(contestant).check(300_000, signal);
}
