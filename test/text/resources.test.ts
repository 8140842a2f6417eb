import { expect, test } from "vitest";
import { liveTrafficWords, resourceWords } from "../../src/text/resources.js";

const none = { sentBytes: 0, receivedBytes: 0, loopbackBytes: 0, lastTrafficMs: null };

test.each([
  [{}, "no traffic"],
  [{ sentBytes: 950, receivedBytes: 1_440_000, lastTrafficMs: 59_000 }, "↑950 B ↓1.4 MB"],
  [{ sentBytes: 999_999, receivedBytes: 0, lastTrafficMs: 18_000 }, "↑1 MB ↓0 B quiet 0:42"],
  [{ loopbackBytes: 12_300, lastTrafficMs: 60_000 }, "local 12 kB"],
])("a minute into a run, %j reads as %s", (traffic, words) => {
  expect(liveTrafficWords({ traffic: { ...none, ...traffic } }, 60_000)).toBe(words);
});

const pinging = { ...none, sentBytes: 900, receivedBytes: 400, lastTrafficMs: 59_000 };
const activity = { lastDataMs: 1000, silentSinceMs: 1000, lastTool: null };

test("a vendor's run is quiet from its model's last data, whatever its CLI sends, unless a tool runs", () => {
  expect(liveTrafficWords({ traffic: pinging, activity }, 60_000)).toBe("↑900 B ↓400 B quiet 0:59");
  expect(liveTrafficWords({ traffic: null, activity }, 60_000)).toBe("quiet 0:59");
  const inTool = { ...activity, silentSinceMs: null };
  expect(liveTrafficWords({ traffic: pinging, activity: inTool }, 60_000)).toBe("↑900 B ↓400 B");
});

test("its evidence has the time of that data, and not of its last packet", () => {
  expect(resourceWords({ cpuMs: 0, cpuWaitMs: 0, traffic: pinging, activity })).toMatch(
    /; sent 900 B, received 400 B; its model sent nothing after 0:01$/,
  );
});
