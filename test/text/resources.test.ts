import { expect, test } from "vitest";
import { liveTrafficWords } from "../../src/text/resources.js";

const none = { sentBytes: 0, receivedBytes: 0, loopbackBytes: 0, lastTrafficMs: null };

test.each([
  [{}, "no traffic"],
  [{ sentBytes: 950, receivedBytes: 1_440_000, lastTrafficMs: 59_000 }, "↑950 B ↓1.4 MB"],
  [{ sentBytes: 999_999, receivedBytes: 0, lastTrafficMs: 18_000 }, "↑1 MB ↓0 B quiet 0:42"],
  [{ loopbackBytes: 12_300, lastTrafficMs: 60_000 }, "local 12 kB"],
])("a minute into a run, %j reads as %s", (traffic, words) => {
  expect(liveTrafficWords({ ...none, ...traffic }, 60_000)).toBe(words);
});
