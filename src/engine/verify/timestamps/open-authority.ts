import type { Environment } from "../../base/environment.js";
import { Http, type HttpLimits, httpLimits } from "../../base/http/http.js";
import { maxReplyBytes } from "../../config/authorities.js";
import type { AuthorityConfig } from "../../config/config.js";
import { ReplyChecker } from "./reply-checker.js";
import type { Authority } from "./request-stamp.js";
import { requestStamp } from "./request-stamp.js";
import { readRoots, shippedRootFile } from "./roots.js";

/** It sends no request, and throws a Refusal for a root that cannot be read. */
export function openAuthority(
  { key, url, root }: AuthorityConfig,
  env: Environment,
  limits: HttpLimits = httpLimits,
): Authority {
  const roots = readRoots(root ?? shippedRootFile(key));
  const { origin, pathname, search } = new URL(url);
  // The outbox retries, at the authority's own rate.
  const http = new Http(origin, env, { ...limits, retries: 0, maxReplyBytes }, "engine");
  return (text, signal) =>
    requestStamp(http, { path: pathname.slice(1) + search, signal }, new ReplyChecker(roots), text);
}
