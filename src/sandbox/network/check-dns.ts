// Whether a sandbox can look names up wherever the host can.
import { Resolver } from "node:dns/promises";
import { type Check, failedCheck } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import { readOrEmpty } from "../read-or-empty.js";
import { nameServers } from "./name-files.js";

const noServerAdvice =
  "Give /etc/resolv.conf a nameserver line. With systemd-resolved: `sudo ln -sf /run/systemd/resolve/stub-resolv.conf /etc/resolv.conf`.";
const silentServerAdvice = "In /etc/resolv.conf, move a working name server to the top.";

/** Null if nothing is wrong. `resolvConf` is the sandbox's own copy of that file. */
export async function failedDnsCheck(resolvConf: string, hasPrivateNetwork: boolean): Promise<Check | null> {
  const failed = (detail: string, remedy: string): Check =>
    failedCheck("sandbox", failureOf(detail, "sandbox"), remedy);
  const [first, ...others] = nameServers();
  // A host can get its DNS from systemd-resolved's socket alone, which no sandbox can see.
  const hasSocket = /^hosts:[^#\n]*\bresolve\b/m.test(readOrEmpty("/etc/nsswitch.conf"));
  if (!/^nameserver\s+\S/m.test(resolvConf) && (first || hasSocket)) {
    return failed("The host has DNS, but the sandbox has none.", noServerAdvice);
  }
  if (hasPrivateNetwork && first && others.length > 0 && !(await answers(first))) {
    return failed(`A private network uses only the name server ${first}, which does not answer.`, silentServerAdvice);
  }
  return null;
}

/** Any reply will do, even "no such name". */
async function answers(server: string): Promise<boolean> {
  const resolver = new Resolver({ timeout: 2000, tries: 2 });
  resolver.setServers([server]);
  const outcome = await resolver.resolve4("localhost").catch((error: NodeJS.ErrnoException) => error.code);
  return outcome !== "ETIMEOUT" && outcome !== "ECONNREFUSED";
}
