import type { Environment } from "../../base/environment.js";
import { Http, type HttpLimits, httpLimits } from "../../base/http/http.js";
import { importOnce } from "../../base/import-once.js";
import { maxReplyBytes } from "../../config/authorities.js";
import type { AuthorityConfig } from "../../config/config.js";
import type { Authority } from "./request-stamp.js";
import { readRoots, shippedRootFile } from "./roots.js";

type StampingModules = [typeof import("./request-stamp.js"), typeof import("./reply-checker.js")];

/** Imported on first use, so that a rehearsal never loads the ASN.1 libraries. */
export const importStamping: () => Promise<StampingModules> = importOnce(() =>
  Promise.all([import("./request-stamp.js"), import("./reply-checker.js")]),
);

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
    const [{ requestStamp }, { ReplyChecker }] = await importStamping();
    return requestStamp(http, { path: pathname.slice(1) + search, signal }, new ReplyChecker(roots), text);
  };
}
