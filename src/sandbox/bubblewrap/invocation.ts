import { bounds } from "../bounds.js";
import type { Program } from "../program.js";
import { agentHome, inside, sandboxPath } from "./inside.js";
import type { Entry } from "./layout.js";
import { seccompFilter } from "./seccomp.js";

interface Invocation {
  /** Any user of the host can read a command line, so variables and file contents go in `inputs`. */
  args: string[];
  /** What bubblewrap reads from descriptors 3 and up. */
  inputs: Uint8Array[];
}

const firstInputFd = 3;

/** With the gate as process 1, bubblewrap exits only after the kernel has ended every other process. */
const isolation = `--unshare-user --disable-userns --uid 1000 --gid 1000 --cap-drop ALL
  --unshare-pid --as-pid-1 --die-with-parent --new-session
  --unshare-ipc --unshare-uts --unshare-cgroup-try --hostname agent --clearenv`.split(/\s+/);

const defaultEnv = { USER: "agent", SHELL: "/bin/bash", LANG: "C.UTF-8", TERM: "dumb", NO_COLOR: "1" };

/**
 * The gate: the script that runs as process 1 of every sandbox. In order, it
 * - closes the descriptors that the engine itself inherited;
 * - refuses a program that could never start, which would otherwise look like the agent's own crash;
 * - forks, so that a host with no room for another process fails the launch and not the agent;
 * - prints a line, and runs the program only when the engine answers. That closes a race in `--die-with-parent`: an
 *   engine that died before the flag took effect never answers.
 *
 * The program gets a file and named pipes, because `/dev/stdin` and `/dev/stderr` cannot be opened on the sockets
 * that Node gives a child.
 */
const gateFor = ({ privateOutput, isInteractive }: Program): string => `
for path in /proc/self/fd/*; do fd=\${path##*/}; ((fd > 2)) && exec {fd}>&-; done
refuse() { printf '%s' "$1" >&2; exit 1; }
path=$(type -P -- "$1") || refuse "$1 is not a program that the sandbox can see."
read -r -n 256 line 2>/dev/null <"$path"
if [[ $line =~ ^#!\\ *(/usr/bin/env\\ +)?([^\\ ]+) && \${BASH_REMATCH[2]} != -* && $line != *=* ]]; then
  [[ $line != *$'\\r' ]] || refuse "$1 has Windows line endings. Save it with Unix ones."
  type -P -- "\${BASH_REMATCH[2]}" >/dev/null || refuse "$1 needs \${BASH_REMATCH[2]}, which the sandbox cannot see."
fi
ulimit -c 0 -e 0 -r 0 -u ${bounds.threads} 2>/dev/null
/usr/bin/mkfifo ${inside.stdout} ${inside.stderr} && exec 3<>${inside.stdout} 4<>${inside.stderr} || exit
(echo && read -r || exit
exec -- "$@" ${isInteractive ? "" : `<${inside.stdin}`} ${privateOutput ? "" : `>${inside.stdout} 2>${inside.stderr}`} 3>&- 4>&-)
exit $?`;

/**
 * There is no `--json-status-fd`: if the engine dies before that is written, bubblewrap dies of the broken pipe and
 * leaves its child waiting for ever. It is not needed, since any failure before the gate is bubblewrap's.
 */
export function invocationOf(program: Program, layout: Entry[], hasBench: boolean): Invocation {
  const inputs: Uint8Array[] = [];
  const descriptorFor = (content: string | Uint8Array): string =>
    String(firstInputFd + inputs.push(new Uint8Array(Buffer.from(content))) - 1);
  const masks = layout.filter(({ kind }) => kind === "mask").map(({ target }) => target);
  const options = [
    ...isolation,
    ...["--seccomp", descriptorFor(seccompFilter())],
    ...layout.flatMap((entry) => optionsFor(entry, descriptorFor)),
    ...[...masks, "/proc", "/dev", "/"].flatMap((target) => ["--remount-ro", target]),
    ...Object.entries(envOf(program, hasBench)).flatMap(([name, value]) => ["--setenv", name, value]),
    ...["--chdir", inside.workDir],
  ];
  if (options.some((option) => option.includes("\0"))) throw new Error("A variable or a path holds a NUL character.");
  const optionsFd = descriptorFor(options.map((option) => `${option}\0`).join(""));
  return {
    args: ["--args", optionsFd, "--", "/bin/bash", "--norc", "-pc", gateFor(program), "gate", ...program.argv],
    inputs,
  };
}

/** A program's `env` can add to the PATH, but cannot replace it, HOME or BENCH_SOCKET. */
function envOf({ env }: Program, hasBench: boolean): Record<string, string> {
  const PATH = env.PATH ? `${env.PATH}:${sandboxPath}` : sandboxPath;
  return { ...defaultEnv, ...env, PATH, HOME: agentHome, BENCH_SOCKET: hasBench ? inside.benchSocket : "" };
}

function optionsFor(entry: Entry, descriptorFor: (content: string) => string): string[] {
  switch (entry.kind) {
    case "bind":
      return ["--ro-bind", entry.source, entry.target];
    case "link":
      return ["--symlink", entry.pointsTo, entry.target];
    case "file":
      return ["--perms", entry.mode, "--file", descriptorFor(entry.content), entry.target];
    case "scratch":
      return ["--size", String(entry.bytes), "--tmpfs", entry.target];
    case "mask":
      return ["--tmpfs", entry.target];
    default:
      return [`--${entry.kind}`, entry.target];
  }
}
