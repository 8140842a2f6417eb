import { importUndici } from "../../base/http/http.js";
import { importStamping } from "../../verify/timestamps/open-authority.js";

/** Loads what is otherwise imported on first use. An upgrade of Pitboss may remove those files under a running engine. */
export async function preloadModules(): Promise<void> {
  await Promise.all([importUndici(), importStamping()]);
}
