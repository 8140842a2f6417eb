import { Writable } from "node:stream";
import { expect, test } from "vitest";
import { lineWriter } from "../../../src/engine/host/process/line-writer.js";

test("output that nobody reads is kept up to a megabyte, and no further", () => {
  const stalled = Object.assign(new Writable({ write() {} }), { fd: 1 });
  const write = lineWriter(stalled);
  for (let line = 0; line < 3000; line++) write("x".repeat(1023));
  expect(stalled.writableLength).toBe(1024 * 1024);
});
