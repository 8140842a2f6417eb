// The real engine under a low limit on open files.
import { readFileSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { replayHome } from "../cli/replay-home.js";
import { pitbossProgram } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";

/** Twelve agents that wait to be released, with three rounds and a sweep all due at once. */
function crowdedHome() {
  const toml =
    "rules = { spread_slots = false, sweep_hour_utc = 0, max_favourite_price = 1, rounds_per_day = 3, high_stakes_friday = false }";
  const crowded = replayHome({ held: true, toml });
  const twelveOf = (line) => Array.from({ length: 12 }, (_, n) => line.replace("mine", `mine${n}`)).join("\n");
  const { configFile, dir } = crowded.home;
  writeFileSync(configFile, readFileSync(configFile, "utf8").replace(/contestants\.mine.*/, twelveOf));
  const withLimit = (limit, ...args) => {
    const argv = [process.execPath, pitbossProgram, ...args, "--home", dir];
    return execa("bash", ["-c", `ulimit -n ${limit} && exec "$@"`, "bash", ...argv], { reject: false, all: true });
  };
  return { ...crowded, withLimit };
}

test("runs that the limit has no room for are lost to infrastructure, and the engine carries on", async () => {
  const { withLimit, json, run, release } = crowdedHome();
  const engine = withLimit(256, "run");
  onTestFinished(() => void engine.kill("SIGKILL"));
  const whileAlive = (work) => Promise.race([work, engine.then(({ all }) => Promise.reject(new Error(all)))]);

  await whileAlive(eventually(async () => expect((await json("rounds")).map(({ state }) => state)).toContain("void")));
  release();
  await whileAlive(
    eventually(async () => expect(await json("status")).toMatchObject({ runningRounds: [], runningSweep: null })),
  );
  const exits = (await json("rounds")).flatMap(({ entries }) => entries.map(({ exitReason }) => exitReason));
  expect(exits).toContain("infra");
  expect(exits.filter((exit) => exit !== "infra" && exit !== "bet")).toEqual([]);
  expect((await run("incidents", "--json")).stdout).toContain("short of open files (EMFILE)");
  await run("stop");
  expect((await engine).exitCode).toBe(0);
});

test("doctor fails that limit, and passes the one that its remedy names", async () => {
  const { withLimit } = crowdedHome();
  const checkAt = async (limit) =>
    JSON.parse((await withLimit(limit, "doctor", "--json")).stdout).checks.find(({ name }) => name === "open files");
  const { ok, remedy } = await checkAt(256);
  expect(ok).toBe(false);
  const [, advised] = /ulimit -n (\d+).*LimitNOFILE=\1/.exec(remedy) ?? [];
  expect((await checkAt(advised)).ok).toBe(true);
});
