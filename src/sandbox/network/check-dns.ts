// Whether a sandbox can look names up wherever the host can.
import { type Check, failedCheck } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import { readOrEmpty } from "../read-or-empty.js";
import type { Sandbox } from "../sandbox.js";
import { askInTurn } from "./dns-relay.js";
import { nameServers } from "./name-files.js";

const noServerAdvice =
  "Give /etc/resolv.conf a nameserver line. With systemd-resolved: `sudo ln -sf /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf`.";
const noReplyAdvice =
  "Let this user send UDP on the host's loopback, which carries a sandbox's queries, and look in the kernel's log for a denial of pasta.";

/** Asks for the address of `localhost`, which tells the name server nothing. Any reply will do, even "no such name". */
const query = Buffer.from("\x50\x42\x01\0\0\x01\0\0\0\0\0\0\x09localhost\0\0\x01\0\x01", "latin1");

/** Exits 0 on a reply. It is bash, since Node takes ten times as long to start. */
const askFromInside = `
read -r _ server </etc/resolv.conf && exec 3<>"/dev/udp/$server/53" || exit
for try in 1 2; do printf '${query.toString("hex").replace(/../g, "\\x$&")}' >&3; read -r -n 1 -t 6 <&3 && exit; done; exit 1`;

/** Null if nothing is wrong. `resolvConf` is the sandbox's own copy of that file. */
export async function failedDnsCheck(sandbox: Sandbox, resolvConf: string, signal: AbortSignal): Promise<Check | null> {
  const failed = (detail: string, remedy: string): Check =>
    failedCheck("sandbox", failureOf(detail, "sandbox"), remedy);
  const servers = nameServers();
  if (!/^nameserver\s+\S/m.test(resolvConf)) {
    // A host can get its DNS from systemd-resolved's socket alone, which no sandbox can see.
    const hasSocket = /^hosts:[^#\n]*\bresolve\b/m.test(readOrEmpty("/etc/nsswitch.conf"));
    return servers.length > 0 || hasSocket
      ? failed("The host has DNS, but the sandbox has none.", noServerAdvice)
      : null;
  }
  if (!sandbox.hasPrivateNetwork) return null;
  const { exitCode } = await sandbox.capture({ argv: ["/bin/bash", "-c", askFromInside] }, signal);
  if (exitCode === 0 || !(await askInTurn(servers, query, signal))) return null;
  return failed("The host's name server answers the engine, but not a sandbox.", noReplyAdvice);
}
