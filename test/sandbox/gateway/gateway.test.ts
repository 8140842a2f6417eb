import { once } from "node:events";
import type { ServerResponse } from "node:http";
import { connect as connectTcp } from "node:net";
import { text } from "node:stream/consumers";
import { connect } from "node:tls";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { key, openGateway, startVendor } from "./harness.js";

const mib = 1024 * 1024;

describe("the key", () => {
  test("is added to a listed request, which is otherwise as it was sent", async () => {
    const bytes = Buffer.from(Array.from({ length: 3 * mib }, (_, index) => index * 7));
    const { call, arrivals, url, unlisted } = await openGateway("claude", (_, response) => response.end(bytes));
    const headers = { "anthropic-beta": "a,b", "accept-encoding": "gzip, br;q=0.5, zstd" };
    const reply = await call("POST /v1/messages?beta=true", { headers }, bytes);

    expect(reply.body.equals(bytes) && arrivals[0]?.body.equals(bytes)).toBe(true);
    expect(arrivals.map(({ request }) => request)).toEqual(["POST /v1/messages?beta=true"]);
    expect(arrivals[0]?.headers).toEqual({
      host: new URL(url).host,
      connection: "keep-alive",
      "content-length": String(3 * mib),
      "x-api-key": key,
      "anthropic-beta": "a,b",
      "accept-encoding": "gzip, br;q=0.5",
    });
    expect(unlisted).toEqual([]);
  });

  test.each([
    ["claude", "POST /v1/files"],
    ["claude", "GET /v1/messages"],
    ["claude", "POST /v1/messages/batches"],
    ["claude", "POST /v1/messages/"],
    ["claude", "POST /v1/messages/../files"],
    ["claude", "POST /v1/files/../messages"],
    ["claude", "POST /v1/messages%2f..%2ffiles"],
    ["claude", "POST /v1/messages;x"],
    ["claude", "POST /V1/MESSAGES"],
    ["claude", "POST //elsewhere.invalid/v1/messages"],
    ["gemini", "POST /v1beta/models/../files:generateContent"],
    ["gemini", "POST /v1beta/models/%2e%2e%2ffiles:generateContent"],
    ["gemini", "POST /v1beta/models/a:b:generateContent"],
    ["gemini", "POST /v1beta/models/:generateContent"],
    ["gemini", "POST /v1beta/models/a#:generateContent"],
    ["codex", "GET /v1/responses/resp_1"],
  ] as const)("is left out when %s sends %s, which is noted", async (cli, line) => {
    const { call, arrivals, unlisted, gateway } = await openGateway(cli);
    await call(`${line}?query`);
    expect(arrivals.map(({ request }) => request)).toEqual([`${line}?query`]);
    expect(JSON.stringify(arrivals)).not.toMatch(/dummy|placeholder/);
    expect(unlisted).toEqual([line.replace(" ", ` ${gateway.hosts[0]}`)]);
  });

  test("replaces the placeholder nowhere but as the whole credential", async () => {
    const { call, arrivals, placeholder } = await openGateway("claude");
    const headers = { "x-api-key": `${placeholder}x`, authorization: `Bearer ${placeholder}`, "x-echo": placeholder };
    await call(`POST /v1/messages?key=${placeholder}`, { headers }, placeholder);
    await call("GET /api/web/domain_info");
    expect(arrivals).toHaveLength(2);
    expect(JSON.stringify(arrivals)).not.toContain(key);
  });

  test("goes to no server that a request or a redirect names", async () => {
    const other = await startVendor();
    const { call, arrivals } = await openGateway("claude", (_, response) =>
      response.writeHead(307, { location: `${other.url}/v1/messages` }).end(),
    );
    const unchecked = { checkServerIdentity: () => undefined };
    const replies = [
      await call("POST /v1/messages", { headers: { host: new URL(other.url).host } }),
      await call(`POST ${other.url}/v1/messages`),
      await call("POST /v1/messages", { servername: "localhost", ...unchecked }),
      await call("POST /v1/messages", { servername: "", ...unchecked }),
    ];
    expect(replies.map(({ status }) => status)).toEqual([307, 421, 421, 421]);
    expect([arrivals.length, other.arrivals.length]).toEqual([1, 0]);
  });
});

describe("an error", () => {
  const encoders = { identity: Buffer.from, gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

  test.each(Object.entries(encoders))("in %s loses the whole key, and no part of it", async (encoding, encode) => {
    const forms = [key, "dummy\\/key+7Qx2Lm9Zr4Vt8Kp1", "dummy%2Fkey%2B7Qx2Lm9Zr4Vt8Kp1"];
    const { call, placeholder } = await openGateway("claude", (_, response) => {
      response.writeHead(401, { "content-encoding": encoding, "www-authenticate": `bad ${key}`, "retry-after": "7" });
      response.end(encode(`${forms.join(" ")} ${key.slice(0, -1)} é`));
    });
    const { status, headers, body } = await call("POST /v1/messages");
    expect(String(body)).toBe(`${placeholder} ${placeholder} ${placeholder} ${key.slice(0, -1)} é`);
    expect({ status, ...headers }).toMatchObject({
      status: 401,
      "www-authenticate": `bad ${placeholder}`,
      "retry-after": "7",
    });
    expect(headers["content-encoding"]).toBeUndefined();
  });

  test.each([
    ["in an unknown encoding", "zstd", Buffer.from(key)],
    ["that is damaged", "gzip", Buffer.from(key)],
    ["that unpacks to over a mebibyte", "gzip", gzipSync(key + " ".repeat(2 * mib))],
  ])("%s keeps its status and loses its body", async (_, encoding, bytes) => {
    const { call } = await openGateway("claude", (_, response) =>
      response.writeHead(429, { "content-encoding": encoding }).end(bytes),
    );
    expect(await call("POST /v1/messages")).toMatchObject({ status: 429, body: Buffer.alloc(0) });
  });
});

describe("a stream", () => {
  async function openStream() {
    let vendorSide!: ServerResponse;
    const opened = await openGateway("claude", (_, response) => {
      vendorSide = response;
      response.write("first");
    });
    const [response] = await once(opened.begin("POST /v1/messages").end(), "response");
    expect(String((await once(response, "data"))[0])).toBe("first");
    return { ...opened, response, vendorSide };
  }

  test("that the vendor breaks off is broken for the CLI too", async () => {
    const { response, vendorSide, failures } = await openStream();
    vendorSide.destroy();
    await expect(text(response)).rejects.toThrow("aborted");
    expect(failures).toEqual([]);
  });

  test.each(["its CLI", "its run"])("ends at the vendor with %s", async (ender) => {
    const { response, vendorSide, gateway } = await openStream();
    response.on("error", () => {});
    if (ender === "its CLI") response.destroy();
    else gateway.close();
    await once(vendorSide, "close");
    expect(vendorSide.writableFinished).toBe(false);
  });
});

describe("a WebSocket", () => {
  test("gets the key, keeps its compression, and carries frames both ways until the vendor closes it", async () => {
    const { server, tls, headers } = await openGateway("codex");
    new WebSocketServer({ server, perMessageDeflate: true }).on("connection", (socket, request) =>
      socket.on("message", (frame) => {
        socket.send(`${request.headers.authorization} ${String(frame).length}`);
        socket.close(4001);
      }),
    );
    const socket = new WebSocket(`wss://127.0.0.1:${tls.port}/v1/responses`, { ...tls, headers });
    const [heard, closed] = [once(socket, "message"), once(socket, "close")];
    await once(socket, "open");
    socket.send("x".repeat(mib));
    expect([socket.extensions, String((await heard)[0])]).toEqual(["permessage-deflate", `Bearer ${key} ${mib}`]);
    expect((await closed)[0]).toBe(4001);
  });

  test("that is declined gives the vendor's own error, without the key", async () => {
    const { call, placeholder } = await openGateway("codex", (_, response) => response.writeHead(426).end(key));
    const reply = await call("GET /v1/responses", { headers: { connection: "upgrade", upgrade: "websocket" } });
    expect([reply.status, String(reply.body)]).toEqual([426, placeholder]);
  });
});

test("a vendor that cannot be reached is the vendor's failure, and its address stays private", async () => {
  const { call, server, url, failures } = await openGateway("claude");
  await once(server.close(), "close");
  const { status, body } = await call("POST /v1/messages", {}, "{}");
  expect([status, failures]).toEqual([502, []]);
  expect(String(body)).toContain("ECONNREFUSED");
  expect(String(body)).not.toContain(new URL(url).port);
});

test("a request that the vendor takes and drops is dropped for the CLI too", async () => {
  const { call, failures } = await openGateway("claude", (_, response) => response.destroy());
  await expect(call("POST /v1/messages", {}, "{}")).rejects.toThrow("socket hang up");
  expect(failures).toEqual([]);
});

test("the contestant's proxy carries the gateway's requests", async () => {
  const proxy = await startVendor();
  const tunnels: string[] = [];
  proxy.server.on("connect", ({ url = "" }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const more = { ANTHROPIC_BASE_URL: "https://vendor.invalid", HTTPS_PROXY: proxy.url };
  const { status, body } = await (await openGateway("claude", undefined, more)).call("POST /v1/messages");
  expect([status, tunnels]).toEqual([502, ["vendor.invalid:443"]]);
  expect(String(body)).toContain("Proxy response (403)");
});

describe("bounds", () => {
  test("a request that declares over 64 MiB is refused unread", async () => {
    const { begin, breaches, arrivals } = await openGateway("claude");
    const request = begin("POST /v1/messages", { headers: { "content-length": 64 * mib + 1 } }).on("error", () => {});
    request.flushHeaders();
    const [response] = await once(request, "response");
    expect([response.statusCode, await text(response)]).toEqual([413, expect.stringContaining("64 MiB")]);
    expect([[...breaches], arrivals]).toEqual([["gatewaySize"], []]);
  });

  test("so is one that grows past it", async () => {
    const { begin, breaches, arrivals } = await openGateway("claude");
    const request = begin("POST /v1/messages").on("error", () => {});
    for (let sent = 0; sent <= 64; sent++) request.write(Buffer.alloc(mib));
    await expect.poll(() => [...breaches], { timeout: 60_000 }).toEqual(["gatewaySize"]);
    expect(arrivals).toEqual([]);
  });

  test("requests piled onto one connection count as calls", async () => {
    const { tls, breaches, arrivals } = await openGateway("claude", () => {});
    const socket = connect(tls).on("error", () => {});
    socket.write("POST /v1/messages HTTP/1.1\r\nhost: a\r\n\r\n".repeat(1000));
    await expect.poll(() => [...breaches]).toEqual(["gatewayRate"]);
    expect(arrivals.length).toBeLessThanOrEqual(128);
  });

  test("connections past 128 are closed", async () => {
    const { tls, breaches, listener } = await openGateway("claude");
    const sockets = Array.from({ length: 300 }, () =>
      connectTcp(tls.port, tls.host)
        .on("error", () => {})
        .resume(),
    );
    await expect.poll(() => sockets.filter(({ closed }) => closed).length).toBeGreaterThanOrEqual(300 - 128);
    expect([[...breaches], listener.listening]).toEqual([["gatewayRate"], true]);
  });
});

test("nothing that a sandbox sends is a failure of the gateway", async () => {
  const { tls, call, failures } = await openGateway("codex");
  const pieces = fc.constantFrom(
    "POST /v1/responses HTTP/1.1\r\nhost: a\r\n",
    "GET /v1/responses HTTP/1.1\r\nhost: a\r\n\r\nGET /\xff HTTP/1.1\r\nhost: a\r\n",
    "CONNECT a:443 HTTP/1.1\r\n",
    "HEAD * HTTP/1.0\r\n",
  );
  const header = fc.constantFrom(
    "connection: upgrade\r\nupgrade: websocket\r\n",
    "connection: upgrade\r\nupgrade: \xff\r\n",
    "content-length: 5\r\n",
    "transfer-encoding: chunked\r\n",
    "expect: 100-continue\r\n",
    "accept-encoding: constructor\r\n",
    "__proto__: 1\r\nset-cookie: a\r\n",
  );
  const tail = fc.constantFrom("", "\r\n", "\r\nhello", "\r\n1\r\na\r\nzz", "\r\n0\r\n\r\n");
  const inputs = fc.sample(fc.tuple(pieces, fc.array(header, { maxLength: 3 }), tail, fc.nat(20)), {
    seed: 20,
    numRuns: 80,
  });
  for (const [start, headers, end, waitMs] of inputs) {
    const socket = connect(tls).on("error", () => {});
    await once(socket, "secureConnect");
    socket.write(start + headers.join("") + end, "latin1");
    await new Promise((resolve) => setTimeout(resolve, 10 + waitMs));
    socket.destroy();
  }
  expect([(await call("POST /v1/responses")).status, failures]).toEqual([200, []]);
});
