import { agentHome } from "../program.js";

const root = "/pitboss";
const runDir = `${root}/run`;

/** Where things are, as a sandbox sees them. */
export const inside = {
  workDir: `${agentHome}/work`,
  binDir: `${root}/bin`,
  libDir: `${root}/lib`,
  node: `${root}/bin/node`,
  bench: `${root}/bin/bench`,
  programsDir: `${root}/programs`,
  stdin: `${root}/stdin`,
  /** The run's ends of its links to the engine. They exist nowhere on the host. */
  runDir,
  stdout: `${runDir}/stdout`,
  stderr: `${runDir}/stderr`,
  benchSocket: `${runDir}/bench.sock`,
};

export const sandboxPath = `${inside.binDir}:/usr/local/bin:/usr/bin:/bin`;
