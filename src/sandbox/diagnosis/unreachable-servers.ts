// Which of the servers that a contestant names its private network keeps it from.
import { type Check, failedCheck } from "../../contract/agent.js";
import type { Contestant } from "../../contract/contestant.js";
import { type Endpoint, endpointText, hostOf } from "../../contract/endpoint.js";
import { failureOf } from "../../contract/failure.js";
import { isDenied, isLoopback } from "../network/addresses.js";
import { addressesOf, resolveAllowed } from "../network/allowed.js";

const usualPorts: Record<string, number> = { "http:": 80, "ws:": 80, "https:": 443, "wss:": 443 };
const socksPort = 1080;
/** These variables may leave out the scheme. */
const hostVariable = /(^|_)((?<!no_)proxy|host)$/i;
/** A connection to any of these reaches the port that an `allow` of 127.0.0.1 opens. */
const loopbackAliases = ["0.0.0.0", "::", "::1"];

/** Null if it can reach them all. No server is contacted, and only a URL's host and port are shown. */
export async function unreachableServerCheck(
  { key, command, allow }: Contestant,
  variables: Record<string, string>,
): Promise<Check | null> {
  const named = [
    ...Object.entries(variables).map(([name, value]) => ({
      source: name,
      server: serverIn(hostVariable.test(name) && /^[^/]+:\d+$/.test(value) ? `http://${value}` : value),
    })),
    ...command.map((word) => ({ source: "Its command", server: serverIn(word.replace(/^-[\w-]+=/, "")) })),
  ];
  // The agent's own check reports an allowed name that does not resolve.
  const allowed = await resolveAllowed(allow).catch(() => null);
  for (const { source, server } of named) {
    if (!server || !allowed) continue;
    const addresses = (await addressesOf(server.host)).map(canonical);
    const isOpen = (address: string): boolean =>
      !isDenied(address) ||
      (goesByProxy(source, variables) && !isLoopback(address)) ||
      allowed.some((each) => canonical(each.address) === address && each.port === server.port);
    if (addresses.length === 0 || addresses.some(isOpen)) continue;
    const detail = `${source} names ${endpointText(server)}, which a private network cannot reach.`;
    const remedy = `Under [contestants.${key}], add "${endpointText({ ...server, host: canonical(server.host) })}" to \`allow\`.`;
    return failedCheck(key, failureOf(detail, "sandbox"), remedy);
  }
  return null;
}

function canonical(address: string): string {
  return loopbackAliases.includes(address) ? "127.0.0.1" : address;
}

/** With a NO_PROXY, only the agent's own program knows which servers it asks directly. */
function goesByProxy(source: string, variables: Record<string, string>): boolean {
  const proxyNames = Object.keys(variables).filter((name) => /^(https?|all|no)_proxy$/i.test(name));
  return proxyNames.length > 0 && !proxyNames.some((name) => name === source || /^no_/i.test(name));
}

function serverIn(text: string): Endpoint | null {
  if (!/^\w+:\/\/\S+$/.test(text) || !URL.canParse(text)) return null;
  const url = new URL(text);
  const port = Number(url.port) || (url.protocol.startsWith("socks") ? socksPort : usualPorts[url.protocol]);
  return url.hostname && port ? { host: hostOf(url), port } : null;
}
