import { EnvHttpProxyAgent } from "undici";
import type { Environment } from "../agent-runner.js";

/** Connects by the proxy that the variables name, and never by one that only this process's environment names. */
export function proxyAgent(env: Environment, options: EnvHttpProxyAgent.Options = {}): EnvHttpProxyAgent {
  return new EnvHttpProxyAgent({
    httpProxy: env.http_proxy ?? env.HTTP_PROXY ?? "",
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY ?? "",
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    ...options,
  });
}
