import { existsSync } from "node:fs";
import type { Endpoint } from "../../contract/endpoint.js";
import { findOnPath } from "../find-program.js";
import { requireFilesToSpawn } from "../open-files.js";
import { childrenOf, killIfAlive, processesUnder } from "../process-tree.js";
import { readOrEmpty } from "../read-or-empty.js";
import { isRunning, readyLine, type Subprocess } from "../ready-line.js";
import { turnToSpawn } from "../spawn-turn.js";
import { type AllowedServer, resolveAllowed } from "./allowed.js";
import { DnsRelay } from "./dns-relay.js";
import { handOverListener } from "./listener.js";
import { nameServers } from "./name-files.js";
import { type NamespaceHolder, pastaComplaint, spawnPasta } from "./pasta.js";
import { queueingCommands, routingCommands } from "./routing.js";

type Programs = Record<"pasta" | "ip" | "tc" | "setpriv", string>;

const lostNetwork = "The sandbox lost its network: pasta ended";

/** `--disable-userns` leaves a namespace that pasta cannot enter, so an outer bubblewrap makes the network's. */
const outerOptions = `--unshare-user --unshare-net --die-with-parent --dev-bind / /
  --cap-add CAP_NET_ADMIN --cap-add CAP_NET_BIND_SERVICE`.split(/\s+/);

/**
 * Prints a line, waits for the engine's word that pasta is ready, raises the wall, and becomes the sandbox's own
 * bubblewrap, with no capability left. Given a channel to the engine, it meanwhile hands over the gateway's socket.
 * The settings belong to this namespace alone, and none is part of the wall.
 * They keep idle chatter out of a run's traffic, and an older kernel from dropping an allowed server's replies.
 */
const setup = `
ip=$1 tc=$2 setpriv=$3 ipv4=$4 ipv6=$5 queues=$6 node=$7 listen=$8; shift 8
if [[ $NODE_CHANNEL_FD ]]; then "$node" -e "$listen" 2>/dev/null & listener=$!; exec {NODE_CHANNEL_FD}>&-; fi
turn_off() { echo 0 2>&- >"/proc/sys/net/$1"; }
turn_off ipv4/conf/all/rp_filter; turn_off ipv4/conf/default/rp_filter
turn_off ipv6/conf/default/accept_dad; turn_off ipv6/conf/default/accept_ra
echo && read -r || exit
apply() { printf '%s\\n' "$1" | "\${@:2}" -batch - || { echo "The private network's rules could not be set." >&2; exit 1; }; }
apply "$ipv4" "$ip" -4
[[ -z $ipv6 ]] || apply "$ipv6" "$ip" -6
apply "$queues" "$tc"
[[ -z $listener ]] || wait $listener || { echo "The gateway could not listen in the private network." >&2; exit 1; }
exec "$setpriv" --ambient-caps=-all --inh-caps=-all -- "$@"`;

/** One run's own network: the public internet, the servers that it is allowed, and nothing else. */
export class PrivateNetwork {
  /** Null if the host has no name server. */
  readonly dnsRelay = nameServers().length > 0 ? new DnsRelay(nameServers()) : null;
  #pasta: Subprocess | null = null;
  #keeperChildPids: number[] = [];

  private constructor(
    private readonly programs: Programs,
    readonly allowed: AllowedServer[],
  ) {}

  /** Starts nothing. Throws if a program is missing, or if an allowed name does not resolve. */
  static async plan(allow: Endpoint[], path = ""): Promise<PrivateNetwork> {
    const find = (name: string, dirs: string): string => {
      const found = findOnPath(name, dirs);
      if (found === null) throw new Error(`A private network needs ${name}, which is not on the PATH.`);
      return found;
    };
    // An ordinary user's PATH often lacks the folder of `ip` and `tc`.
    const adminPath = `${path}:/usr/sbin:/sbin`;
    const programs = {
      pasta: find("pasta", path),
      ip: find("ip", adminPath),
      tc: find("tc", adminPath),
      setpriv: find("setpriv", path),
    };
    return new PrivateNetwork(programs, await resolveAllowed(allow));
  }

  /** The arguments of the outer bubblewrap, which runs the given command once the network is connected. */
  around(command: string[]): string[] {
    const { programs, allowed } = this;
    const hasIpv6 = existsSync("/proc/net/if_inet6");
    const commands = [routingCommands(4, allowed), hasIpv6 ? routingCommands(6, allowed) : ""];
    const script = [
      "/bin/bash",
      "--norc",
      "-pc",
      setup,
      "setup",
      programs.ip,
      programs.tc,
      programs.setpriv,
      ...commands,
      queueingCommands,
      process.execPath,
      handOverListener,
    ];
    return [...outerOptions, "--", ...script, ...command];
  }

  /** Connects the holder's namespace, and returns the ids of the processes that carry its traffic. */
  async connect(holder: NamespaceHolder, signal: AbortSignal): Promise<number[]> {
    const dnsPort = (await this.dnsRelay?.listen()) ?? null;
    await turnToSpawn();
    requireFilesToSpawn();
    const pasta = spawnPasta(this.programs.pasta, holder, this.allowed, dnsPort);
    this.#pasta = pasta;
    await readyLine(pasta, signal, (stderr, how) => `pasta could not start (${how}). ${pastaComplaint(stderr)}`.trim());
    if (pasta.pid === undefined) return [];
    this.#keeperChildPids = childrenOf(pasta.pid);
    return [...processesUnder(pasta.pid)];
  }

  /** What happened, if pasta has ended. It is known before `onLost` is, and before an agent's connections close. */
  loss(): string | null {
    // A dying process loses its command line first.
    return this.#keeperChildPids.some((pid) => readOrEmpty(`/proc/${pid}/cmdline`) === "") ? `${lostNetwork}.` : null;
  }

  /** Calls back if pasta ends before `close`, with what happened. */
  onLost(listener: (detail: string) => void): void {
    const pasta = this.#pasta;
    if (!pasta) return;
    const report = (): void => {
      if (this.#pasta) listener(`${lostNetwork} (${pasta.signalCode ?? pasta.exitCode}).`);
    };
    if (isRunning(pasta)) pasta.once("exit", report);
    else report();
  }

  close(): void {
    this.dnsRelay?.close();
    const pasta = this.#pasta;
    this.#pasta = null;
    // The line keeps the keeper from killing a group whose id may be another's by now.
    if (pasta && isRunning(pasta)) pasta.stdin.write("\n");
    for (const pipe of pasta?.stdio ?? []) pipe?.destroy();
    // A keeper that was killed from outside may have left pasta behind.
    if (pasta?.pid !== undefined && pasta.signalCode !== null) killIfAlive(-pasta.pid);
  }
}
