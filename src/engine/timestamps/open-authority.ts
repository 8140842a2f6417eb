import type { AuthorityConfig, Environment } from "../config/config.js";
import { Http, type HttpLimits, httpLimits } from "../http/http.js";
import type { Authority } from "../outbox/destinations.js";
import { maxReplyBytes } from "./authorities.js";
import { readRoots, shippedRootFile } from "./roots.js";

/** It sends no request, and throws a Refusal for a root that cannot be read. */
export function openAuthority(
  { key, url, root }: AuthorityConfig,
  env: Environment,
  limits: HttpLimits = httpLimits,
): Authority {
  const roots = readRoots(root ?? shippedRootFile(key));
  const { origin, pathname, search } = new URL(url);
  let http: Http | undefined;
  return async (text, signal) => {
    // The outbox retries, at the authority's own rate.
    http ??= new Http(origin, env, { ...limits, retries: 0, maxReplyBytes }, "engine");
    // Loaded here, so that a home with no authority never pays for the ASN.1 libraries.
    const [{ requestStamp }, { ReplyChecker }] = await Promise.all([
      import("./request-stamp.js"),
      import("./reply-checker.js"),
    ]);
    return requestStamp(http, { path: pathname.slice(1) + search, signal }, new ReplyChecker(roots), text);
  };
}
