import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { LoopbackServer } from "../../support/servers/loopback-server.js";

/** Serves a folder until the test ends. */
export async function serve({ dir }, missing = { status: 404, raw: "" }) {
  const server = await new LoopbackServer(({ path }) => {
    const file = join(dir, decodeURIComponent(path).replace(/^\/bench\//, ""));
    return existsSync(file) ? { raw: readFileSync(file) } : missing;
  }).start();
  onTestFinished(() => server.stop());
  return { server, url: `${server.url}/bench/` };
}
