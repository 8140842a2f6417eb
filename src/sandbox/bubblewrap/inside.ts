export const agentHome = "/home/agent";

const root = "/pitboss";
const runDir = `${root}/run`;

/** Paths inside a sandbox. */
export const inside = {
  workDir: `${agentHome}/work`,
  binDir: `${root}/bin`,
  libDir: `${root}/lib`,
  node: `${root}/bin/node`,
  bench: `${root}/bin/bench`,
  programsDir: `${root}/programs`,
  stdin: `${root}/stdin`,
  /** A module that keeps SIGUSR1 from opening Node's debugger. */
  noDebugger: `${root}/no-debugger.cjs`,
  /** The certificates that a CLI trusts besides its own, the gateway's among them. */
  extraRoots: `${root}/roots.pem`,
  /** Holds the socket and pipes that connect the run to the engine. This folder does not exist on the host. */
  runDir,
  stdout: `${runDir}/stdout`,
  stderr: `${runDir}/stderr`,
  benchSocket: `${runDir}/bench.sock`,
};

export const sandboxPath = `${inside.binDir}:/usr/local/bin:/usr/bin:/bin`;
