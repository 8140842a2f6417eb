// What a run's gateway serves, and what its sandbox gets in place of a key.
import { isIP } from "node:net";
import { hostOf } from "../../contract/endpoint.js";
import { InfrastructureError } from "../../contract/failure.js";
import type { Environment } from "../agent-runner.js";
import { inside } from "../bubblewrap/inside.js";
import { certificatesIn, trustedRoots } from "./roots.js";

/** How a CLI uses an API key. */
export interface VendorApi {
  /** For each variable that holds an API key, the header in which the CLI sends it. */
  keyHeaders: Record<string, string>;
  /** The variable through which the CLI trusts a further certificate authority. */
  rootsVariable: string;
  servers: ApiServer[];
}

interface ApiServer {
  baseUrl: string;
  /** With this variable the operator replaces `baseUrl`. */
  baseUrlVariable: string;
  /** The only requests that get the key, such as `POST /v1/messages`. A `*` stands for a model's id. */
  keyed: string[];
  /** The requests that the CLI is known to make with no key. */
  keyless?: string[];
}

export interface Route extends Pick<Required<ApiServer>, "keyed" | "keyless"> {
  /** The name by which the sandbox reaches it. */
  host: string;
  origin: string;
}

export interface HiddenKey {
  header: string;
  placeholder: string;
  value: string;
}

export interface GatewayPlan {
  routes: Route[];
  keys: HiddenKey[];
  /** The contestant's own variables, which may name a proxy. */
  variables: Environment;
  /** In PEM: the authorities that the operator has the CLI trust, and those that the gateway trusts. */
  roots: { ofCli: string[]; ofGateway: string[] };
}

type Variables = Record<string, string>;

/** The gateway for a contestant's variables, and the variables that its sandbox then gets. Null if none is an API key. */
export function planGateway(
  api: VendorApi,
  variables: Variables,
  engineEnv: Environment,
): { gateway: GatewayPlan; variables: Variables } | null {
  const keys = Object.entries(api.keyHeaders).flatMap(([name, header]): HiddenKey[] => {
    const value = variables[name]?.trim();
    return value ? [{ header, value, placeholder: `placeholder-for-${hyphenated(name)}` }] : [];
  });
  if (keys.length === 0) return null;
  const served = api.servers.map((server) => servedAs(server, variables[server.baseUrlVariable], keys));
  const routes = served.map(({ route }) => route);
  // A proxy would carry the placeholder past the gateway.
  const direct = [variables.no_proxy ?? variables.NO_PROXY ?? [], routes.map(({ host }) => host)].flat().join(",");
  const ofCli = certificatesIn([variables[api.rootsVariable], variables.NODE_EXTRA_CA_CERTS, variables.SSL_CERT_FILE]);
  return {
    gateway: { routes, keys, variables, roots: { ofCli, ofGateway: trustedRoots(ofCli, engineEnv) } },
    variables: {
      ...Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, withoutKeys(value, keys)])),
      ...Object.assign({}, ...served.map(({ variables }) => variables)),
      ...(Object.keys(variables).some((name) => /_proxy$/i.test(name)) && { no_proxy: direct, NO_PROXY: direct }),
      [api.rootsVariable]: inside.extraRoots,
    },
  };
}

/** Whether a variable's value is one that `planGateway` made up, and so no secret. */
export function isGatewaysOwn(value: string, plan: GatewayPlan | null): boolean {
  return value === inside.extraRoots || (plan?.keys ?? []).some(({ placeholder }) => placeholder === value);
}

/** Replaces each whole key and never a part, which would let an agent guess the key piece by piece. */
export function withoutKeys(text: string, keys: HiddenKey[]): string {
  return keys.reduce((rest, { value, placeholder }) => rest.replaceAll(value, placeholder), text);
}

/** The operator's own server gets the key on the same paths as the vendor's would, under its base URL. */
function servedAs(
  { baseUrl, baseUrlVariable, keyed, keyless = [] }: ApiServer,
  ownBaseUrl: string | undefined,
  keys: HiddenKey[],
): { route: Route; variables: Variables } {
  const stock = new URL(baseUrl);
  const url = URL.parse(ownBaseUrl ?? baseUrl);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InfrastructureError("sandbox", `${baseUrlVariable} is not an http or https address.`);
  }
  const holdsKey = keys.some(({ value }) =>
    [value, encodeURIComponent(value)].some((form) => ownBaseUrl?.includes(form)),
  );
  if (holdsKey || url.username || url.password) {
    throw new InfrastructureError("sandbox", `${baseUrlVariable} holds a credential, which the gateway cannot hide.`);
  }
  const keepsName = url.origin === `https://${url.hostname}` && url.hostname.includes(".") && !isIP(hostOf(url));
  const host = keepsName ? url.hostname : `${hyphenated(baseUrlVariable)}.pitboss.internal`;
  const rebased = (request: string): string => request.replace(` ${folderOf(stock)}`, () => ` ${folderOf(url)}`);
  return {
    route: { host, origin: url.origin, keyed: keyed.map(rebased), keyless: keyless.map(rebased) },
    variables: ownBaseUrl ? { [baseUrlVariable]: `https://${host}${folderOf(url).slice(0, -1)}${url.search}` } : {},
  };
}

function folderOf({ pathname }: URL): string {
  return pathname.replace(/\/?$/, "/");
}

function hyphenated(variable: string): string {
  return variable.toLowerCase().replaceAll("_", "-");
}
