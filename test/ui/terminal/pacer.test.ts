import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Pacer } from "../../../src/ui/terminal/pacer.js";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function framesInTenSeconds(bytesPerFrame: number, streaming: boolean) {
  const draw = vi.fn(() => 1000);
  const pacer = new Pacer(draw);
  for (let opening = 0; opening < 3; opening++) pacer.now();
  draw.mockClear();
  for (let step = 0; step < 1000; step++) {
    pacer.sent(bytesPerFrame);
    if (streaming) pacer.soon();
    vi.advanceTimersByTime(10);
  }
  return draw.mock.calls.length;
}

test("frames come once a second when nothing streams, and more slowly the more bytes they take", () => {
  expect(framesInTenSeconds(50, false)).toBe(10);
  expect(framesInTenSeconds(50, true)).toBe(125);
  expect(framesInTenSeconds(3375, true)).toBe(40);
  expect(framesInTenSeconds(100_000, true)).toBe(20);
});

test("the status and the first view follow the opening frames at once, however slow those were", () => {
  const draw = vi.fn(() => 1000);
  const pacer = new Pacer(draw);
  pacer.now();
  const framesSoFar = [1, 2, 3].map(() => {
    pacer.sent(100_000);
    pacer.soon();
    vi.advanceTimersByTime(1);
    return draw.mock.calls.length;
  });
  expect(framesSoFar).toEqual([2, 3, 3]);
});
