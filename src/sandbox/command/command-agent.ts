import { type Agent, type AgentCheck, type GatedRun, passedCheck } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import { agentHome } from "../bubblewrap/inside.js";
import { failedTrial } from "../bubblewrap/remedies.js";
import { diagnose } from "../diagnosis/diagnose.js";
import { atOwnPaths } from "../paths.js";
import { secretsAmong } from "../redaction/roster-secrets.js";
import type { Sandbox } from "../sandbox.js";
import { CommandReader } from "./command-reader.js";

const taskFile = ".bench/task.json";

/** A `command` contestant. It gets the prompt on stdin and `bench` on the PATH, and answers on stdout. */
export function commandAgent(contestant: Contestant, sandbox: Sandbox): Agent {
  const env = sandbox.variablesOf(contestant);
  const parts = {
    argv: contestant.command,
    env: { ...env, BENCH_MODEL: contestant.model, BENCH_TASK: `${agentHome}/${taskFile}` },
    mounts: atOwnPaths(contestant.mounts),
    allow: contestant.allow,
    secrets: secretsAmong(env),
  };
  return {
    launch(launch): Promise<GatedRun> {
      const files = launch.task ? [{ path: taskFile, content: JSON.stringify(launch.task) }] : [];
      const reader = new CommandReader(contestant.price);
      return sandbox.launch({ ...parts, files, stdin: launch.prompt, reader }, launch);
    },
    diagnose: (signal) => diagnose(contestant, env, sandbox, signal),
    /** The check passes if the program reaches the start gate, which shows that the sandbox can see it. */
    async check(_, signal): Promise<AgentCheck> {
      const { key, command } = contestant;
      // The program may not need a variable that is unset, so the check mentions it and still passes.
      const unset = contestant.env.filter((name) => !Object.hasOwn(parts.env, name));
      const notes = unset.map((name) => ` Its variable ${name} is not set.`).join("");
      const advice = `Under [contestants.${key}], give an executable's full path in \`command\` and its folder in \`mounts\`.`;
      const check = await sandbox.tryGate(parts, signal).then(
        () => passedCheck(key, `${command[0]} is visible in the sandbox.${notes}`),
        (error: unknown) => failedTrial(key, error, advice),
      );
      return { check, usage: null };
    },
  };
}
