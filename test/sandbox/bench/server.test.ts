import { expect, test } from "vitest";
import type { BenchReply } from "../../../src/contract/agent.js";
import { nodeScript, play, shell } from "../../support/runner.js";

/** An agent that talks to the socket itself. `ask` gives the reply's text. */
function rawAgent(body: string) {
  return nodeScript(`
    const connect = () => require("net").connect(process.env.BENCH_SOCKET).on("error", () => {});
    const ask = (text) => new Promise((resolve) => {
      let reply = "";
      connect().on("data", (data) => { reply += data; }).on("close", () => resolve(reply.trim())).end(text);
    });
    (async () => { ${body} })();`);
}

test("a bet stands when its caller hangs up and exits before any reply", async () => {
  const requests: unknown[] = [];
  const neverReplies = (request: unknown) => new Promise<BenchReply>(() => requests.push(request));
  const agent = rawAgent(`connect().write('{"cmd":"bet"}\\n', () => process.exit())`);
  await play(agent, { launch: { bench: neverReplies } });
  expect(requests).toEqual([{ cmd: "bet" }]);
});

test("requests are delivered even if the agent died while the engine was busy", async () => {
  const agent = rawAgent(`console.log("go"); await new Promise((resolve) => setTimeout(resolve, 50));
    for (let n = 0; n < 10; n++) await new Promise((resolve) => connect().write(n + "\\n", resolve));
    process.exit();`);
  const onEvent = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 700);
  expect((await play(agent, { launch: { onEvent } })).requests).toHaveLength(10);
});

test("a request may come in pieces or without a line break, and only the first line counts", async () => {
  const run = await play(
    rawAgent(`await ask('{"a":1}'); await ask('{"b":2}\\n{"c":3}\\n');
      const socket = connect().resume(); socket.write('{"d"'); setTimeout(() => socket.write(':4}\\n'), 50);`),
  );
  expect(run.requests).toEqual([{ a: 1 }, { b: 2 }, { d: 4 }]);
});

test.each([
  ["is not JSON", '"bet please\\n"', "one line of JSON", 0],
  ["is empty", '""', "one line of JSON", 0],
  ["is too long", "JSON.stringify('x'.repeat(70000))", "64 KiB", 1],
  ["is too deep", "'['.repeat(30000) + ']'.repeat(30000)", "nested over 8", 1],
])("a request that %s is refused, and the next one works", async (_, request, error, notes) => {
  const run = await play(rawAgent(`console.log(await ask(${request})); await ask("{}");`));
  expect(JSON.parse(run.answer)).toEqual({ ok: false, error: expect.stringContaining(error) });
  expect(run).toMatchObject({ exit: "finished", requests: [{}] });
  expect(run.textsOf("note")).toHaveLength(notes);
});

test("a request that never ends is cut off", async () => {
  const run = await play(rawAgent(`require("fs").createReadStream("/dev/zero", { end: 1e9 }).pipe(connect())`));
  expect(run.textsOf("note")).toEqual([expect.stringContaining("64 KiB")]);
});

test("bench itself shows why a long request was refused", async () => {
  const { answer } = await play(shell("bench bet --outcome A --confidence 1 --rationale $(printf %0100000d 0)"));
  expect(JSON.parse(answer).error).toContain("64 KiB");
});

test("connections past the limit are dropped", async () => {
  const run = await play(rawAgent(`for (let n = 0; n < 40; n++) connect().resume().on("close", () => process.exit())`));
  expect(run.textsOf("note")).toContain("Bench connections past 32 at once were refused.");
});

test("a storm of requests is refused, and then ends the run", async () => {
  const run = await play(rawAgent(`for (let n = 0; n < 12000; n++) await ask("{}")`));
  expect(run).toMatchObject({ exit: "crashed", failure: null });
  expect(run.textsOf("note")).toEqual([expect.stringContaining("30 a second"), expect.stringContaining("Stopped")]);
});
