import { lookup } from "node:dns/promises";
import { type Endpoint, endpointText } from "../../contract/endpoint.js";
import { secondMs } from "../../contract/units.js";
import { waitAtMost } from "../time-limit.js";

const lookupLimitMs = 30 * secondMs;

/** One address of a server that a contestant's `allow` lists. */
export interface AllowedServer extends Endpoint {
  address: string;
}

/** Names are looked up on the host, for each run. Throws if one does not resolve. */
export async function resolveAllowed(allow: Endpoint[]): Promise<AllowedServer[]> {
  const servers = allow.map(async (endpoint) => {
    const addresses = await addressesOf(endpoint.host);
    if (addresses.length === 0)
      throw new Error(`\`allow\` lists ${endpointText(endpoint)}, whose name does not resolve.`);
    return addresses.map((address) => ({ ...endpoint, address }));
  });
  return (await Promise.all(servers)).flat();
}

/** Empty for a name that does not resolve in time. */
export async function addressesOf(host: string): Promise<string[]> {
  const found = await waitAtMost(lookupLimitMs, lookup(host, { all: true })).catch(() => null);
  return (found ?? []).map(({ address }) => address);
}
