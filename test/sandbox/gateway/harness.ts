// A gateway on loopback, between a test's own requests and a vendor that the test scripts.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type RequestListener } from "node:http";
import { type RequestOptions, request } from "node:https";
import { type AddressInfo, createServer as createTcpServer } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { Gateway } from "../../../src/sandbox/gateway/gateway.js";
import { planGateway } from "../../../src/sandbox/gateway/plan.js";
import { vendors } from "../../../src/sandbox/vendors/registry.js";

export const key = "dummy/key+7Qx2Lm9Zr4Vt8Kp1";

export async function startVendor(reply: RequestListener = (_, response) => response.end("ok")) {
  const arrivals: { request: string; headers: IncomingHttpHeaders; body: Buffer }[] = [];
  const server = createServer(async (incoming, response) => {
    const body = await buffer(incoming).catch(() => null);
    if (!body) return;
    arrivals.push({ request: `${incoming.method} ${incoming.url}`, headers: incoming.headers, body });
    reply(incoming, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { server, arrivals, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

export async function openGateway(cli: "claude" | "codex" | "gemini", reply?: RequestListener, more = {}) {
  const vendor = await startVendor(reply);
  const { api, keyVariables } = vendors[cli];
  const baseUrlVariable = api?.servers[0]?.baseUrlVariable ?? "";
  const baseUrl = vendor.url + (cli === "codex" ? "/v1" : "");
  const planned = api && planGateway(api, { [keyVariables[0]]: key, [baseUrlVariable]: baseUrl, ...more }, {});
  if (!planned) throw new Error("No gateway was planned.");
  const gateway = await Gateway.open(planned.gateway);
  const seen = { breaches: new Set<string>(), unlisted: [] as string[], failures: [] as string[] };
  gateway.observer = {
    onBreach: (breach) => seen.breaches.add(breach),
    onUnlisted: (text) => seen.unlisted.push(text),
    onNoConnection: () => {},
  };
  gateway.onFailure((detail) => seen.failures.push(detail));
  const listener = createTcpServer();
  await once(listener.listen(0, "127.0.0.1"), "listening");
  gateway.listenOn(listener);
  onTestFinished(() => gateway.close());

  const placeholder = planned.variables[keyVariables[0]] ?? "";
  const credential = { claude: "x-api-key", gemini: "x-goog-api-key", codex: "authorization" }[cli];
  const headers = { [credential]: (cli === "codex" ? "Bearer " : "") + placeholder };
  const { port } = listener.address() as AddressInfo;
  const tls = { host: "127.0.0.1", port, servername: gateway.hosts[0], ca: gateway.roots };
  const begin = (line: string, options: RequestOptions = {}) => {
    const [method, path] = line.split(" ");
    return request({ ...tls, agent: false, method, path, ...options, headers: { ...headers, ...options.headers } });
  };
  async function call(line: string, options: RequestOptions = {}, body?: Buffer | string) {
    const [response] = (await once(begin(line, options).end(body), "response")) as [IncomingMessage];
    return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
  }
  return { ...vendor, ...seen, gateway, listener, placeholder, headers, tls, begin, call };
}
