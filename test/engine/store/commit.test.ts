import { expect, test } from "vitest";
import { systemClock } from "../../../src/engine/base/clock.js";
import { createContext } from "../../../src/engine/store/commit.js";
import { connectToEmpty } from "../../../src/engine/store/connect.js";
import { storeOn } from "../../../src/engine/store/store.js";
import { silentLog } from "../../support/silent-log.js";

function contextWithTrace() {
  const trace: string[] = [];
  const parts = { store: storeOn(connectToEmpty()), clock: systemClock, log: silentLog };
  const context = createContext(parts, ({ afterCommit }) => afterCommit(() => trace.push("wake")));
  const nested = (name: string) => context.commit(() => context.afterCommit(() => trace.push(name)));
  return { context, trace, nested };
}

function fail(): never {
  throw new Error("the disk is full");
}

test("an effect waits for the outermost commit", () => {
  const { context, trace, nested } = contextWithTrace();
  context.commit(() => {
    nested("halt");
    trace.push("last write");
  });
  expect(trace).toEqual(["last write", "halt", "wake"]);
});

test("a commit that fails has no effects, also those of the commits inside it", () => {
  const { context, trace, nested } = contextWithTrace();
  expect(() => context.commit(() => [nested("halt"), fail()])).toThrow("full");
  expect(trace).toEqual([]);
  context.commit(() => expect(() => context.commit(() => [nested("halt"), fail()])).toThrow("full"));
  expect(trace).toEqual(["wake"]);
});
