import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openEngineLog } from "../../../../src/engine/host/process/engine-log.js";
import { readEngineLog } from "../../../../src/engine/host/process/read-log.js";
import { scratchDir } from "../../../support/scratch.js";

const lineOf = (msg: string) => `${JSON.stringify({ level: "info", time: "2026-10-12T00:00:00.000Z", msg })}\n`;

test("the newest lines come whole and in order, across chunks and rotated files", async () => {
  const dir = scratchDir();
  const texts = Array.from({ length: 3000 }, (_, index) => `${index} ${"பந்தயம்".repeat(1 + (index % 7))}`);
  writeFileSync(join(dir, "engine.log.1"), texts.slice(0, 2000).map(lineOf).join(""));
  writeFileSync(join(dir, "engine.log"), texts.slice(2000).map(lineOf).join(""));
  const [whole, part] = [await readEngineLog(dir, 3000, null), await readEngineLog(dir, 1001, null)];
  expect(whole.lines.map(({ text }) => text)).toEqual(texts.toReversed());
  expect([whole.hasMore, part.hasMore, part.lines.at(-1)?.text]).toEqual([false, true, texts[1999]]);
});

test("a line is readable text, whatever was logged or left half written", async () => {
  const dir = scratchDir();
  const log = openEngineLog(dir);
  log.warn({ incident: 3, evidence: "Sign in.\n\u001b[2JC:\\new\u202e" }, "incident:\u0007 login");
  log.error({ err: new RangeError("too far") }, "the engine crashed");
  appendFileSync(join(dir, "engine.log"), '{"level":"info","ti\u001b[31m');
  expect((await readEngineLog(dir, 9, null)).lines).toEqual([
    { atMs: null, level: "warn", text: '{"level":"info","ti' },
    { atMs: expect.any(Number), level: "error", text: expect.stringMatching(/crashed err="RangeError: too far at /) },
    { atMs: expect.any(Number), level: "warn", text: 'incident: login incident=3 evidence="Sign in. C:\\new"' },
  ]);
});

test("a file with no line break is not read whole, and a service's journal is named", async () => {
  const dir = scratchDir();
  expect(await readEngineLog(dir, 9, { unit: "pitboss.service", isUserUnit: true })).toMatchObject({
    lines: [],
    journal: "journalctl --user -u pitboss.service",
  });
  writeFileSync(join(dir, "engine.log"), `${"x".repeat(5e6)}\n${lineOf("y".repeat(1e5))}`);
  const { lines, hasMore } = await readEngineLog(dir, 9, null);
  expect([lines.length, hasMore]).toEqual([1, true]);
  expect(lines[0].text.length).toBeLessThanOrEqual(2001);
});
