import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../support/processes.js";
import { replayHome } from "./replay-home.js";

/** `pitboss run`, with a round that stays live until its agent is released. */
async function engineWithLiveRound() {
  const fixture = replayHome({ held: true });
  const { run, json } = fixture;
  await run("pause");
  const engine = run("run");
  onTestFinished(() => void engine.kill("SIGKILL"));
  await eventually(async () => expect((await json("status")).engine).toBe("running"));
  const round = run("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  const stopping = () => eventually(async () => expect((await json("status")).engine).toBe("stopping"));
  return { ...fixture, engine, round, stopping };
}

test("SIGTERM lets a live round end, and the log is on stdout and in the home", async () => {
  const { home, engine, round, release, stopping, json } = await engineWithLiveRound();
  engine.kill("SIGTERM");
  await stopping();
  release();
  const { exitCode, stdout } = await engine;
  expect(exitCode).toBe(0);
  expect((await round).stdout).toMatch(/Mine +Owls 60¢/);
  expect(await json("rounds", "1")).toMatchObject({ state: "awaiting_resolution" });

  const records = readFileSync(join(home.logsDir, "engine.log"), "utf8").trim().split("\n");
  const last = JSON.parse(records.at(-1));
  expect(stdout.split("\n").at(-1)).toContain(`${last.time} ${last.level.padEnd(5)} ${last.msg}`);
});

test("a second SIGINT ends it at once, and voids the round", async () => {
  const { engine, stopping, json } = await engineWithLiveRound();
  engine.kill("SIGINT");
  await stopping();
  // Two that come together count as one.
  const insisting = setInterval(() => engine.kill("SIGINT"), 300);
  const { exitCode, stderr } = await engine;
  clearInterval(insisting);
  expect(stderr).toContain("Stopped at once");
  expect(exitCode).toBe(1);
  expect(await json("rounds", "1")).toMatchObject({ state: "void", void: { cause: "engine" } });
});

test("stop waits for the live round, and then the engine has gone", async () => {
  const { home, run, json, release, stopping } = await engineWithLiveRound();
  const stopped = json("stop");
  await stopping();
  release();
  expect(await stopped).toEqual({ wasRunning: true });
  expect(existsSync(home.socketFile)).toBe(false);
  expect(await json("rounds", "1")).toMatchObject({ state: "awaiting_resolution" });
  expect(await run("stop")).toMatchObject({ exitCode: 0, stdout: "No engine is running." });
});

test("a killed engine's socket misleads nobody", async () => {
  const { run, json, engine, round } = await engineWithLiveRound();
  engine.kill("SIGKILL");
  await engine;
  expect(await round).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("went away") });
  expect((await json("status")).engine).toBe("stopped");
  expect((await run("run", "--background")).exitCode).toBe(0);
  expect(await json("rounds", "1")).toMatchObject({ state: "void" });
});

test("status exits 0 only while an engine runs, and a home has one engine", async () => {
  const { home, run } = replayHome();
  await run("pause");
  expect(await run("status")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/^Engine +stopped · PAUSED/),
  });
  const starts = await Promise.all([run("run", "--background"), run("run", "--background")]);
  expect(starts.map(({ exitCode, stderr }) => [exitCode, stderr])).toEqual(Array(2).fill([0, ""]));
  expect(await run("status")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Engine +running · PAUSED/),
  });
  expect(statSync(home.socketFile).mode & 0o777).toBe(0o600);
  expect(await run("run")).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("already running") });
});

test("status exits 1 while an incident is open, and doctor gives the remedy", async () => {
  const { run, json } = replayHome({ toml: 'contestants.lost = { cli = "command", command = ["/no/such/agent"] }' });
  await run("run", "--background");
  await eventually(async () => expect((await json("status")).openIncidents).not.toEqual([]));
  expect(await run("status")).toMatchObject({ exitCode: 1, stdout: expect.stringContaining("FAILED for lost") });

  const { ok, checks } = await json("doctor");
  expect(ok).toBe(false);
  expect(Object.fromEntries(checks.map((check) => [check.name, check.ok]))).toMatchObject({
    sandbox: true,
    venue: true,
    mine: true,
    lost: false,
  });
  expect(await run("doctor")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringMatching(/lost +FAILED.*\n +Remedy: /),
  });
});

test("doctor can test the alert command", async () => {
  const { home, run } = replayHome({ toml: 'alerts.command = ["sh", "-c", "cat > $ALERT_FILE"]' });
  const alertFile = join(home.dir, "alert.json");
  writeFileSync(home.secretsFile, `ALERT_FILE=${alertFile}`);
  expect((await run("doctor", "--test-alert")).exitCode).toBe(0);
  expect(JSON.stringify(JSON.parse(readFileSync(alertFile, "utf8")))).toMatch(/test/i);
});

test("a background engine's start-up error is reported, with nothing written", async () => {
  const { home, run } = replayHome({ toml: "rules.stak = 1" });
  const { exitCode, stderr } = await run("run", "--background");
  expect(stderr).toBe(`pitboss: ${home.configFile}: rules.stak is not a known key (the nearest is stake).`);
  expect(exitCode).toBe(1);
  expect(readdirSync(home.dir).sort()).toEqual(["markets.jsonl", "pitboss.toml"]);
});

test("doctor advises on each safeguard that is off, and passes", async () => {
  const off = async (toml) => {
    const { ok, checks } = await replayHome({ toml }).json("doctor");
    expect(ok).toBe(true);
    return checks.filter(({ detail, advice }) => detail === "It is off." && advice).map(({ name }) => name);
  };
  expect(await off("")).toEqual(["timestamps", "budget", "alerts"]);
  expect(await off('budget.monthly_usd = 5\nalerts.command = ["true"]')).toEqual(["timestamps"]);
});
