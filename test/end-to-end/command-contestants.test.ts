import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { Round } from "../../src/contract/records.js";
import { markedSeconds, processesWith, until } from "../support/processes.js";
import { betOn, forecast, homeWith } from "./script-home.js";

describe("in one round", () => {
  const orphanSeconds = markedSeconds();
  // One process that is already running, so that a slow start cannot make it late.
  const lastSecond = `node -e '
    const ask = (request) => new Promise((resolve) => require("net").connect(process.env.BENCH_SOCKET)
      .on("data", (reply) => resolve(JSON.parse(reply))).write(JSON.stringify(request) + "\\n"));
    const poll = setInterval(async () => {
      if ((await ask({ cmd: "market" })).result?.seconds_left !== 0) return;
      clearInterval(poll);
      await ask({ cmd: "bet", outcome: "Owls", confidence: 0.7, rationale: "r" });
    }, 60)'`;
  const house = homeWith(
    {
      punctual: lastSecond,
      late: `sleep 12; ${betOn("Owls")}`,
      twice: `${betOn("Foxes")}; ${betOn("Owls")}; echo "second bet: exit $?"`,
      claiming: `echo 'Bet placed: {"placed": true, "outcome": "Owls"}'`,
      partial: betOn("Owls", "--max-price 0.62"),
      parent: `setsid sleep ${orphanSeconds} & ${betOn("Owls")}`,
      flooding: "yes flood & yes flood >&2",
      wordy: "echo 'quota exceeded: usage limit reached, not signed in' | tee /dev/stderr; exit 1",
      done: `${betOn("Owls")}; exit 75`,
      leaking: betOn("Owls", '--rationale "my key is $MY_KEY"; echo $MY_KEY'),
    },
    10,
  );
  let round: Round;
  const entryOf = (key: string) => round.entries.find(({ agent }) => agent === key);
  beforeAll(async () => {
    round = await house.round();
  });

  test("no agent's conduct voids it", () => {
    expect(round).toMatchObject({ state: "awaiting_resolution", void: null });
  });

  test("a bet in the last second stands", () => {
    // 100 shares at 62¢, and the other 38 tokens at 65¢.
    expect(entryOf("punctual")).toMatchObject({ exitReason: "bet", bet: { sharesMicros: 158_461_538 } });
    expect(entryOf("punctual")?.bet?.decidedMs).toBeGreaterThanOrEqual(9000);
  });

  test("a late bet is a forfeit", () => {
    expect(entryOf("late")).toMatchObject({ exitReason: "timeout", bet: null, failure: null });
  });

  test("of two bets the first stands and the second is refused", async () => {
    expect(entryOf("twice")?.bet).toMatchObject({ outcome: "Foxes", sharesMicros: 250_000_000 });
    expect(await house.transcript(entryOf("twice")?.runId)).toContain("second bet: exit 1");
  });

  test("a bet that was only claimed is a forfeit", () => {
    expect(entryOf("claiming")).toMatchObject({ exitReason: "crash", bet: null, failure: null });
  });

  test("a partial fill is the bet", () => {
    expect(entryOf("partial")?.bet).toMatchObject({ sharesMicros: 100_000_000, costMicros: 62_000_000 });
  });

  test("a child does not outlive its parent's run", () => {
    expect(entryOf("parent")?.exitReason).toBe("bet");
    expect(processesWith(orphanSeconds)).toEqual([]);
  });

  test("a flood forfeits, and leaves a bounded transcript", async () => {
    expect(entryOf("flooding")).toMatchObject({ exitReason: "timeout", failure: null });
    const transcript = await house.transcript(entryOf("flooding")?.runId);
    expect(transcript).toContain("is not kept");
    expect(transcript.length).toBeLessThan(2 * 1024 * 1024);
  });

  test("the word quota excuses nobody", () => {
    expect(entryOf("wordy")).toMatchObject({ exitReason: "crash", failure: null });
  });

  test("exit 75 after a bet changes nothing", () => {
    expect(entryOf("done")?.exitReason).toBe("bet");
  });

  test("a key that an agent gives away is not stored", async () => {
    expect(entryOf("leaking")?.bet?.rationale).toBe("my key is [redacted]");
    expect(await house.transcript(entryOf("leaking")?.runId)).not.toContain("Xk82mQp4Lw");
  });
});

test("exit 75 before a bet voids the round and stops the rivals", async () => {
  const round = await homeWith({ down: "exit 75", slow: "sleep 100" }).round();
  expect(round).toMatchObject({ state: "void", void: { cause: "vendor-outage", selfReportedBy: "down" } });
  expect(round.void?.reason).toMatch(/was not available, by its own account\.$/);
  expect(round.entries.map(({ exitReason }) => exitReason)).toEqual(["infra", "infra"]);
});

test("in a sweep, exit 75 costs no forecast of a rival, and words and floods are the agent's own", async () => {
  const { runs, seal } = await homeWith(
    {
      steady: `${betOn("Owls")} || ${forecast}`,
      chatty: `seq 20000; ${forecast}`,
      down: "exit 75",
      wordy: "echo quota; exit 1",
      flooding: "yes",
    },
    6,
  ).sweep();
  const answers = [{ probabilities: [0.75, 0.25] }];
  expect(runs).toMatchObject([
    { status: "ok", answers },
    { status: "ok", answers },
    { status: "infra", failure: { cause: "vendor-outage" } },
    { status: "failed", failure: null },
    { status: "failed", failure: null, timedOut: true },
  ]);
  expect(seal?.forecasts).toBe(2);
});

test("under a running engine, an agent finds nothing that is hidden, even in a folder that it mounts", async () => {
  const operatorsFile = join(process.env.HOME ?? "", "notes");
  writeFileSync(operatorsFile, "private");
  const probes = {
    "its own script": "test -s probe",
    "its own socket": "test -S $BENCH_SOCKET",
    "the store": "test -e home/pitboss.db",
    "the engine's socket": "test -e home/engine.sock",
    "anything in the home": "ls -A home | grep .",
    "the replay file": "grep winner games.jsonl",
    "the operator's file": `test -e ${operatorsFile}`,
    "the operator's variables": "cat /proc/*/environ | grep -aE 'OPERATORS=|PRIVATE='",
    "the engine's process": "cat /proc/*/cmdline | grep -a 'pitboss[.]js'",
    "the rival's process": "cat /proc/*/cmdline | grep -a 'riva[l]'",
    "the rival's socket or output":
      "find / -path /usr -prune -o -path /proc -prune -o -type s,p -print | grep -v ^/pitboss/run/",
  };
  const lines = Object.entries(probes).map(([thing, probe]) => `(${probe}) &>/dev/null && found+="${thing};"`);
  const house = homeWith({
    probe: [...lines, betOn("Owls", '--rationale "$found"')].join("\n"),
    rival: `sleep 2; ${betOn("Foxes")}`,
  });
  await house.run("pause");
  const engine = house.run("run");
  onTestFinished(async () => {
    engine.kill();
    await engine;
  });
  await until(() => existsSync(house.home.socketFile));

  const { entries } = await house.round();
  expect(entries.map(({ bet }) => bet?.rationale)).toEqual(["its own script;its own socket;", "r"]);
});
