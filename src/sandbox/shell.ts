// `pitboss try --shell`: the operator's terminal takes the agent's place in its sandbox.
import { Readable } from "node:stream";
import type { Shell } from "./agent-runner.js";
import { inside } from "./bubblewrap/inside.js";
import { PlainReader } from "./plain-reader.js";
import type { ProcessTree } from "./process-tree.js";
import type { Program } from "./program.js";

/** The terminal is made inside the sandbox, by `script`, so that nothing there can reach the operator's own. */
export function asShell(program: Program, { size }: Shell): Program {
  const agent = program.argv.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
  const onTerminal = size && [
    "script",
    "-qec",
    `stty cols ${size.columns} rows ${size.rows}; PS1='sandbox:\\w$ ' exec bash --norc`,
    "/dev/null",
  ];
  return {
    ...program,
    argv: onTerminal ?? ["bash", "--norc"],
    env: { ...program.env, ...(size && { TERM: "xterm" }) },
    files: [...program.files, { path: "agent.sh", content: `exec ${agent} <${inside.stdin}\n` }],
    isInteractive: true,
    privateOutput: false,
    reader: new PlainReader(),
  };
}

/** Gives the tree's input and output to the terminal, so that its supervisor reads none. */
export function attachedTo({ input, output }: Shell, tree: ProcessTree): ProcessTree {
  for (const stream of [tree.stdout, tree.stderr]) stream.pipe(output, { end: false });
  return { ...tree, stdout: Readable.from([]), stderr: Readable.from([]), start: () => tree.start(input) };
}
