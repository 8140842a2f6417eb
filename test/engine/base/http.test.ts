import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { Http, type HttpLimits, httpLimits } from "../../../src/engine/base/http/http.js";
import { until } from "../../support/processes.js";
import { LoopbackServer } from "../../support/servers/loopback-server.js";
import { never, quickLimits, serving } from "../../support/venues.js";

const call = { path: "ping", signal: never };

async function start(limits: Partial<HttpLimits> = {}) {
  const server = await serving(new LoopbackServer(() => ({ json: "pong" })));
  const http = new Http(server.url, {}, { ...quickLimits, ...limits });
  return { server, http, ping: (changes = {}) => http.read({ ...call, ...changes }, z.string()) };
}

test.each([{ status: 500 }, { status: 503 }, { status: 429 }, "drop-request"] as const)(
  "retries after %j, twice at most",
  async (fault) => {
    const { server, ping } = await start();
    server.fail("/", fault, 2);
    expect(await ping({ json: [1] })).toBe("pong");
    expect(server.requests.map(({ body }) => body)).toEqual([[1], [1], [1]]);
    server.fail("/", fault);
    await expect(ping()).rejects.toMatchObject({ failure: { cause: "venue" } });
    expect(server.requests).toHaveLength(6);
  },
);

test("does not retry a refusal, and gives the server's reason on one short line", async () => {
  const { server, ping } = await start();
  server.fail("/", { status: 400, json: { error: `bad\u001b[2J\nlimit${"!".repeat(5000)}` } });
  await expect(ping()).rejects.toThrow(/^127\.0\.0\.1:\d+\/ping: HTTP 400 \(bad \[2J limit!{1,200}\)$/);
  expect(server.requests).toHaveLength(1);
});

test.each([{ status: 503 }, "drop-reply"] as const)("never repeats an at-most-once call after %j", async (fault) => {
  const { server, ping } = await start();
  server.fail("/", fault, 1);
  await expect(ping({ json: {}, atMostOnce: true })).rejects.toThrow();
  expect(server.requests).toHaveLength(1);
});

test("waits as long as Retry-After asks", async () => {
  const { server, ping } = await start();
  server.fail("/", { status: 429, headers: { "retry-after": "1" } }, 1);
  expect(await ping()).toBe("pong");
  const [first, second] = server.requests.map(({ atMs }) => atMs);
  expect(Number(second) - Number(first)).toBeGreaterThan(950);
});

test.each(["3600", new Date(Date.now() + 3_600_000).toUTCString()])(
  "gives up at once on a long Retry-After, and says when it ends (%#)",
  async (header) => {
    const { server, ping } = await start();
    server.fail("/", { status: 503, headers: { "retry-after": header } });
    const { failure } = await ping().catch((error) => error);
    expect(Math.abs(failure.resetsAtMs - Date.now() - 3_600_000)).toBeLessThan(300_000);
    expect(server.requests).toHaveLength(1);
  },
);

test.each(["hang", "stall"] as const)("times out on a server that will %s", async (fault) => {
  const { server, ping } = await start({ timeoutMs: 200, retries: 1 });
  server.fail("/", fault);
  await expect(ping()).rejects.toThrow("no reply within 0.2 s");
});

test.each(["hang", "stall", { status: 429, headers: { "retry-after": "590" } }] as const)(
  "gives up when its signal aborts during %j",
  async (fault) => {
    const { server, ping } = await start({ timeoutMs: 600_000, maxRetryAfterMs: 600_000 });
    server.fail("/", { status: 500 }, 1);
    server.fail("/", fault);
    const controller = new AbortController();
    const pending = ping({ signal: controller.signal });
    await until(() => server.requests.length === 2);
    controller.abort();
    await expect(pending).rejects.toMatchObject({
      failure: { cause: "venue" },
      message: expect.stringContaining("given up"),
    });
  },
);

test.each([
  ["plain", { raw: `"${"x".repeat(20_000)}"` }],
  ["compressed", { raw: gzipSync(`"${"x".repeat(20_000)}"`), headers: { "content-encoding": "gzip" } }],
])("refuses a %s reply over the size limit, without asking again", async (_, fault) => {
  const { server, ping } = await start({ maxReplyBytes: 10_000 });
  server.fail("/", fault);
  await expect(ping()).rejects.toThrow("over the limit of 10000 bytes");
  expect(server.requests).toHaveLength(1);
});

test("spaces requests that are made together", async () => {
  const { server, ping } = await start({ requestGapMs: httpLimits.requestGapMs });
  const startMs = Date.now();
  await Promise.all(Array.from({ length: 7 }, () => ping()));
  // At the exchanges' tightest limit, 300 in ten seconds, six gaps take 200 ms.
  expect(Number(server.requests.at(-1)?.atMs) - startMs).toBeGreaterThan(200);
});

test("names the cause when nothing listens", async () => {
  const { server, ping } = await start();
  await server.stop();
  await expect(ping()).rejects.toThrow("ECONNREFUSED");
});

test("keeps the key out of an error, even when the server echoes it", async () => {
  const { server, ping } = await start();
  server.fail("/", { status: 401, json: { detail: `${"x".repeat(190)}sesame-123456789 is unknown` } });
  const { message } = await ping({ apiKey: "sesame-123456789" }).catch((error) => error);
  expect(message).toContain("[key]");
  expect(message).not.toContain("sesame");
});

test("does not follow a redirect, which would hand over the key", async () => {
  const [{ server, ping }, elsewhere] = await Promise.all([start(), start()]);
  server.fail("/", { status: 307, headers: { location: `${elsewhere.server.url}/ping` } });
  await expect(ping({ apiKey: "sesame" })).rejects.toThrow("HTTP 307");
  expect(elsewhere.server.requests).toEqual([]);
});

test("goes through the proxy named in the environment that it was given, unless NO_PROXY says otherwise", async () => {
  const { server } = await start();
  const tunnels: (string | undefined)[] = [];
  const proxy = createServer().on("connect", (request, client) => {
    tunnels.push(request.url);
    const upstream = connect(Number(new URL(server.url).port), "127.0.0.1");
    onTestFinished(() => void [client, upstream].map((socket) => socket.destroy()));
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.pipe(upstream).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const HTTP_PROXY = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  expect(await new Http(server.url, { HTTP_PROXY, NO_PROXY: "127.0.0.1" }, quickLimits).read(call, z.string())).toBe(
    "pong",
  );
  expect(tunnels).toEqual([]);
  expect(await new Http(server.url, { HTTP_PROXY }, quickLimits).read(call, z.string())).toBe("pong");
  expect(tunnels).toEqual([new URL(server.url).host]);
});

test("a proxy that is not an address fails each request, and nothing else", async () => {
  const { server } = await start();
  const http = new Http(server.url, { HTTP_PROXY: "not an address" }, quickLimits);
  await expect(http.read(call, z.string())).rejects.toMatchObject({ failure: { cause: "venue" } });
  expect(server.requests).toEqual([]);
});

test("tells the server's time by its Date header, as a range where a cache gave the reply an Age", async () => {
  const { server, http, ping } = await start();
  expect(http.time()).toBeNull();
  server.fail("/", { json: "pong", headers: { date: "Mon, 12 Oct 2026 06:00:00 GMT", age: "3600" } }, 1);
  await ping();
  const minutesOf = (atMs = 0) => new Date(atMs).toISOString().slice(0, 16);
  expect([http.time()?.earliestMs, http.time()?.latestMs].map(minutesOf)).toEqual([
    "2026-10-12T06:00",
    "2026-10-12T07:00",
  ]);
});

test("a Date header that cannot be read is no evidence", async () => {
  const { server, http, ping } = await start();
  server.fail("/", { json: "pong", headers: { date: "soon" } }, 1);
  await ping();
  expect(http.time()).toBeNull();
});
