import { once } from "node:events";
import { existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { Refusal } from "../../../../src/contract/failure.js";
import { version } from "../../../../src/engine/base/installation.js";
import { EngineGone, socketClient } from "../../../../src/engine/host/socket/client.js";
import { exchange, NoEngine } from "../../../../src/engine/host/socket/connection.js";
import { serveSocket } from "../../../../src/engine/host/socket/server.js";
import { eventually } from "../../../support/processes.js";
import { scratchDir } from "../../../support/scratch.js";
import { silentLog } from "../../../support/silent-log.js";

const newSocketFile = () => join(scratchDir(), "engine.sock");

async function serve(methods, socketFile = newSocketFile()) {
  const watchers = new Set<(update) => void>();
  const watch = (listener) => {
    listener({ type: "plays", plays: [] });
    watchers.add(listener);
    return () => watchers.delete(listener);
  };
  const server = await serveSocket(socketFile, { watch, ...methods }, silentLog);
  let closing: Promise<void> | undefined;
  const close = (finish = async () => {}) => {
    closing ??= server.close(finish);
    return closing;
  };
  onTestFinished(() => close());
  return { socketFile, server, close, watchers, client: socketClient(socketFile) };
}

async function rawAnswer(socketFile, request) {
  const connection = connect(socketFile);
  connection.write(typeof request === "string" ? request : `${JSON.stringify(request)}\n`);
  return JSON.parse((await text(connection)).split("\n")[1]);
}

test("a request and a large answer cross unchanged, on a socket that only its owner can use", async () => {
  const prompt = "猫\u2028\r🦊\n".repeat(1_000_000);
  const { client, socketFile } = await serve({ transcript: async (query) => ({ prompt, query }) });
  const answer = await client.transcript({ runId: 7 });
  expect(answer.query).toEqual({ runId: 7 });
  expect(answer.prompt === prompt).toBe(true);
  expect(statSync(socketFile).mode & 0o777).toBe(0o600);
});

test("a home with a long path works, and closing removes its socket", async () => {
  const dir = join(scratchDir(), "long-".repeat(40));
  mkdirSync(dir);
  const { client, close, socketFile } = await serve({ duels: async () => [] }, join(dir, "engine.sock"));
  expect(await client.duels()).toEqual([]);
  expect(existsSync(socketFile)).toBe(true);
  await close();
  expect(existsSync(socketFile)).toBe(false);
});

test("a refusal stays a refusal, and a fault does not become one", async () => {
  const { client } = await serve({
    pause: () => Promise.reject(new Refusal("Not now.")),
    resume: () => Promise.reject(new TypeError("a bug")),
  });
  await expect(client.pause()).rejects.toSatisfy((error) => error instanceof Refusal && error.message === "Not now.");
  await expect(client.resume()).rejects.toSatisfy((error) => !(error instanceof Refusal));
});

test("no home, no socket and a leftover file all mean no engine, and the leftover is replaced", async () => {
  const socketFile = newSocketFile();
  await expect(socketClient(join(socketFile, "x", "engine.sock")).status()).rejects.toThrow(NoEngine);
  await expect(socketClient(socketFile).status()).rejects.toThrow(NoEngine);
  writeFileSync(socketFile, "");
  await expect(socketClient(socketFile).status()).rejects.toThrow(NoEngine);
  const { client } = await serve({ status: async () => "up" }, socketFile);
  expect(await client.status()).toBe("up");
});

test.each([
  ["not json\n", /not a line of JSON/],
  ["x".repeat(70_000), /over 65536 characters/],
  [{ version, method: "constructor" }, /method is not one/],
  [{ version, method: "voidRound", params: { roundId: "1", reason: "r" } }, /roundId must be a/],
  [{ version, method: "voidRound", params: { roundId: 1 } }, /reason is missing/],
  [{ version, method: "exportSite", params: { dir: "site" } }, /absolute/],
])("bad request %# is refused before it reaches the engine", async (request, message) => {
  const reached = vi.fn();
  const { socketFile } = await serve({ voidRound: reached, exportSite: reached });
  expect(await rawAnswer(socketFile, request)).toMatchObject({
    refusal: true,
    message: expect.stringMatching(message),
  });
  expect(reached).not.toHaveBeenCalled();
});

test("a client of another version gets only status and stop", async () => {
  const stop = vi.fn(async () => null);
  const { socketFile, close } = await serve({ status: async () => "up", pause: async () => "paused", stop });
  const ask = (method) => rawAnswer(socketFile, { version: "0.0.1-other", method });
  expect(await ask("status")).toMatchObject({ result: "up" });
  for (const method of ["pause", "watch", "somethingNewer"])
    expect((await ask(method)).message).toMatch(/pitboss stop/);
  const stopped = ask("stop");
  await eventually(() => expect(stop).toHaveBeenCalled());
  await close();
  expect(await stopped).toEqual({ type: "result", result: null });
});

test("stop resolves only after the engine has finished closing", async () => {
  const stop = vi.fn(async () => null);
  const { client, close } = await serve({ stop, status: async () => "up" });
  const order = [];
  const stopped = client.stop().then(() => order.push("stopped"));
  await eventually(() => expect(stop).toHaveBeenCalled());
  await client.status();
  await close(async () => {
    await expect(client.status()).rejects.toThrow(NoEngine);
    order.push("closed");
  });
  await stopped;
  expect(order).toEqual(["closed", "stopped"]);
});

test("a request that the engine took and never answered is not mistaken for no engine", async () => {
  const startSweep = vi.fn(() => new Promise(() => {}));
  const { client, close } = await serve({ startSweep });
  const sweep = client.startSweep({ wait: true });
  await eventually(() => expect(startSweep).toHaveBeenCalled());
  await close();
  await expect(sweep).rejects.toThrow(EngineGone);
});

test("a client that is greeted just before the engine closes is turned away, and its request is not carried out", async () => {
  const pause = vi.fn();
  const { socketFile, close } = await serve({ pause });
  const late = connect(socketFile);
  await once(late, "readable");
  await close(async () => void late.write(`${JSON.stringify({ version, method: "pause" })}\n`));
  expect(await text(late)).toBe('{"type":"greeting"}\n{"type":"closing"}\n');
  expect(pause).not.toHaveBeenCalled();
});

test("a watcher that stops reading is dropped within a bound, and others are still served", async () => {
  const { socketFile, watchers, client } = await serve({ status: async () => "up" });
  const stalled = connect(socketFile).pause();
  onTestFinished(() => void stalled.destroy());
  await once(stalled, "connect");
  stalled.write(`${JSON.stringify({ version, method: "watch" })}\n`);
  await eventually(() => expect(watchers.size).toBe(1));

  const megabyte = { type: "output", runId: 1, events: [{ kind: "text", text: "x".repeat(2 ** 20), offsetMs: 0 }] };
  let sent = 0;
  for (; watchers.size > 0 && sent < 100; sent++) {
    for (const watcher of watchers) watcher(megabyte);
    expect(await client.status()).toBe("up");
  }
  expect(sent).toBeLessThan(13);
});

test("a watcher hears the engine come, go and come back, and nothing once it has left", async () => {
  const socketFile = newSocketFile();
  const heard = [];
  const leave = socketClient(socketFile).watch((update) => heard.push(update.connected ?? update.type));
  await eventually(() => expect(heard).toEqual([false]));
  const first = await serve({}, socketFile);
  await eventually(() => expect(heard).toEqual([false, true, "plays"]));
  await first.close();
  const second = await serve({}, socketFile);
  await eventually(() => expect(heard).toEqual([false, true, "plays", false, true, "plays"]));
  leave();
  await eventually(() => expect(second.watchers.size).toBe(0));
  expect(heard).toHaveLength(6);
});

test("an answer may take longer than a greeting, for as long as the engine still greets", async () => {
  const { socketFile } = await serve({ status: () => new Promise((resolve) => setTimeout(resolve, 1500, "late")) });
  const messages = [];
  await exchange(socketFile, { method: "status", greetingLimitMs: 500, onMessage: (each) => messages.push(each) });
  expect(messages).toEqual([{ type: "result", result: "late" }]);
});

test("a client gives up on an engine that is suspended after it took the request", async () => {
  const socketFile = newSocketFile();
  const source = `require("net").createServer((client) => {
    client.on("data", () => { console.log("asked"); process.kill(process.pid, "SIGSTOP"); }).write('{"type":"greeting"}\\n');
  }).listen(process.argv[1])`;
  const engine = execa(process.execPath, ["-e", source, socketFile], { reject: false });
  onTestFinished(() => void engine.kill("SIGKILL"));
  await eventually(() => expect(existsSync(socketFile)).toBe(true));
  const asking = exchange(socketFile, { method: "stop", greetingLimitMs: 1000, onMessage: () => {} });
  await expect(asking).rejects.toThrow(/no answer in 1 s.*suspended/);
  engine.kill("SIGKILL");
  expect((await engine).stdout).toBe("asked");
});
