// systemd is stood in for by its variables and a `systemctl` that prints properties. test/host has the real one.
import { chownSync, cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { serviceIn } from "../../src/engine/host/process/service.js";
import { pitboss, pitbossProgram } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";
import { replayHome } from "./replay-home.js";

const enabled = "UnitFileState=enabled\nActiveState=inactive\nUser=someone";

async function serviceHome(options = {}) {
  const fixture = replayHome(options);
  const { home, run, json } = fixture;
  await run("pause");
  const dir = scratchDir();
  const setUnit = (properties) => writeFileSync(join(dir, "properties"), properties);
  setUnit(enabled);
  writeFileSync(
    join(dir, "systemctl"),
    `#!/bin/sh\ncase $* in *.slice) echo MemoryMax=$((700 << 20));; *) cat ${dir}/properties; esac`,
    { mode: 0o755 },
  );
  const PATH = `${dir}:${process.env.PATH}`;
  const journalFile = join(dir, "journal");
  writeFileSync(journalFile, "");
  const { dev, ino } = statSync(journalFile, { bigint: true });

  const startService = (env = {}) => {
    const script = `SYSTEMD_EXEC_PID=$$ exec node ${pitbossProgram} run --home ${home.dir} >>${journalFile} 2>&1`;
    const service = execa("sh", ["-c", script], { env: { JOURNAL_STREAM: `${dev}:${ino}`, ...env }, reject: false });
    onTestFinished(() => void service.kill("SIGKILL"));
    return service;
  };
  const serving = () => eventually(async () => expect((await json("status")).runsIn).toBe("service"));
  return {
    ...fixture,
    PATH,
    setUnit,
    startService,
    serving,
    journal: () => readFileSync(journalFile, "utf8"),
    login: (args, env = {}) => pitboss(["--home", home.dir, ...args], { env: { PATH, ...env } }),
    async serveOnce() {
      const service = startService();
      await serving();
      service.kill("SIGTERM");
      expect((await service).exitCode).toBe(0);
    },
  };
}

test.each([
  ["0::/system.slice/pitboss.service/engine", { unit: "pitboss.service", isUserUnit: false }],
  ["0::/system.slice/system-bench.slice/bench@b.service", { unit: "bench@b.service", isUserUnit: false }],
  ["0::/user.slice/user-7.slice/user@7.service/app.slice/b.service", { unit: "b.service", isUserUnit: true }],
  ["2:cpu:/\n1:name=systemd:/system.slice/b.service\n0::/", { unit: "b.service", isUserUnit: false }],
  ["0::/user.slice/user-7.slice/session-3.scope", null],
])("the service of the cgroup %j", (memberships, service) => {
  expect(serviceIn(memberships)).toEqual(service);
});

test("no command starts an engine in a stopped service's home, until the service is removed", async () => {
  const { home, login, setUnit, serveOnce, PATH } = await serviceHome();
  await serveOnce();
  const start = expect.stringMatching(/`(sudo systemctl|systemctl --user) start /);
  expect(await login(["run", "--background"])).toMatchObject({ exitCode: 1, stderr: start });
  expect(await login(["status"])).toMatchObject({ exitCode: 1, stdout: start });
  expect(await login(["digest"])).toMatchObject({ stdout: start });
  expect((await login(["doctor"])).stderr).toContain("The service's may differ");

  const terminal = await Tmux.open(scratchDir(), 160, 40);
  onTestFinished(() => terminal.hangUp());
  await terminal.run(`PATH=${PATH} node ${pitbossProgram} --home ${home.dir}`);
  await terminal.sees("ENGINE AWAY");
  expect(await terminal.screen()).toEqual(start);
  await terminal.press("q");
  await terminal.sees("No engine is running.");
  expect(existsSync(home.socketFile)).toBe(false);

  setUnit("UnitFileState=disabled\nActiveState=activating");
  expect((await login(["run", "--background"])).exitCode).toBe(1);
  setUnit("UnitFileState=\nActiveState=inactive");
  expect((await login(["run", "--background"])).exitCode).toBe(0);
});

test("a service binds no copy of its home, and no home that it has left for another", async () => {
  const { home, login, setUnit, serveOnce } = await serviceHome();
  await serveOnce();
  const copy = join(scratchDir(), "copy");
  cpSync(home.dir, copy, { recursive: true });
  const serviceOf = async (dir) => JSON.parse((await login(["status", "--json", "--home", dir])).stdout).service;
  expect(await serviceOf(home.dir)).not.toBeNull();
  expect(await serviceOf(copy)).toBeNull();

  setUnit(`${enabled}\nExecStart={ path=/usr/bin/env ; argv[]=/usr/bin/env pitboss run --home ${copy} ; pid=0 }`);
  expect(await serviceOf(home.dir)).toBeNull();
  expect(await serviceOf(copy)).toEqual({ unit: "pitboss.service", isUserUnit: false });
});

test("an engine that only inherits systemd's variables is no service, and writes no prefixes", async () => {
  const { home, run, json, login } = await serviceHome();
  const engine = login(["run"], { INVOCATION_ID: "1f", SYSTEMD_EXEC_PID: String(process.pid), JOURNAL_STREAM: "8:1" });
  await eventually(async () => expect((await json("status")).runsIn).toBe("foreground"));
  await run("stop");
  expect((await engine).stdout).toMatch(/^\d{4}-.* info +engine started/);
  expect(existsSync(home.serviceFile)).toBe(false);
});

test("a service waits for a command that holds the home, and gives the journal priorities", async () => {
  const { run, json, release, startService, serving, journal } = await serviceHome({ held: true });
  const round = run("round", "1");
  await eventually(async () => expect(await json("status")).toMatchObject({ runningRounds: [1], runsIn: "command" }));
  const impatient = startService();
  await eventually(() => expect(journal()).toMatch(/^<4>waiting for another process/));
  impatient.kill("SIGTERM");
  expect((await impatient).exitCode).toBe(0);

  const service = startService();
  await eventually(() => expect(journal().match(/waiting/g)).toHaveLength(2));
  release();
  expect((await round).stdout).toMatch(/Mine +Owls 60¢/);
  await serving();
  service.kill("SIGTERM");
  await service;
  expect(journal()).toMatch(/\n<6>engine started.*\n<6>stopping once.*signal="SIGTERM"\n<6>engine stopped\n$/);
});

test("status names an engine that keeps the service out, and the service follows it", async () => {
  const { run, login, startService, serving, journal } = await serviceHome();
  await run("run", "--background");
  startService();
  await eventually(() => expect(journal()).toContain("waiting"));
  expect((await login(["status"])).stdout).toMatch(/Runs +in the background\nWarning +This engine runs outside/);
  await run("stop");
  await serving();
});

test("a service that cannot start says why at the journal's level of errors", async () => {
  const { home, startService, journal } = await serviceHome();
  writeFileSync(home.configFile, "rules.stak = 1");
  expect((await startService()).exitCode).toBe(1);
  expect(journal()).toMatch(/^<3>.*rules.stak is not a known key/);
});

test("a round that ends because every process was signalled has the signal in its evidence", async () => {
  const { run, json, startService, serving } = await serviceHome({ held: true });
  const service = startService();
  await serving();
  const round = run("round", "1");
  await eventually(async () => expect((await json("status")).runningRounds).toEqual([1]));
  const children = () => readFileSync(`/proc/${service.pid}/task/${service.pid}/children`, "utf8").match(/\d+/g) ?? [];
  await eventually(() => expect(children()).not.toEqual([]));
  for (const pid of [service.pid, ...children()]) process.kill(Number(pid), "SIGTERM");
  await Promise.all([service, round]);
  expect(await json("incidents")).toMatchObject([
    { cause: "sandbox", evidence: expect.stringContaining("The engine got SIGTERM at the same moment") },
  ]);
});

test.runIf(process.geteuid() === 0)("root is told to act as the home's owner, and leaves no file there", async () => {
  const { home, run } = replayHome();
  chownSync(home.dir, 4321, 4321);
  for (const command of [["round", "1"], ["run"]]) {
    expect(await run(...command)).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("sudo -iu '#4321'") });
  }
  expect(readdirSync(home.dir).sort()).toEqual(["markets.jsonl", "pitboss.toml"]);
});

test("doctor goes by what the engine sees, and shows the login's view beside it", async () => {
  const programs = scratchDir();
  for (const name of ["tell", "claude"]) writeFileSync(join(programs, name), "#!/bin/sh", { mode: 0o755 });
  const { login, startService, serving, PATH } = await serviceHome({
    toml: `alerts.command = ["tell"]
    contestants.keyed = { cli = "command", command = ["/bin/true"], env = ["MY_KEY"] }
    contestants.theirs = { cli = "command", command = ["/bin/true"], env = ["UNIT_KEY"] }
    contestants.claude = { cli = "claude", executable = "${programs}/claude", env = ["ANTHROPIC_API_KEY"] }`,
  });
  const profile = { MY_KEY: "from-the-profile", ANTHROPIC_API_KEY: "dummy-key", PATH: `${programs}:${PATH}` };
  const doctor = async () => {
    const { checks } = JSON.parse((await login(["doctor", "--json"], profile)).stdout);
    return Object.fromEntries(checks.map((check) => [check.name, check]));
  };
  const advice = expect.stringMatching(/takes MY_KEY from this login's environment/);
  expect(await doctor()).toMatchObject({ keyed: { advice }, alerts: { ok: true } });

  startService({ UNIT_KEY: "from-the-unit" });
  await serving();
  const checks = await doctor();
  const unset = (name) => expect.stringContaining(`${name} is not set`);
  expect(checks).toMatchObject({
    keyed: { detail: unset("MY_KEY"), advice, credential: { place: null }, otherView: { of: "login" } },
    theirs: { detail: "/bin/true is visible in the sandbox.", otherView: { of: "login", detail: unset("UNIT_KEY") } },
    claude: { ok: false, cause: "login", detail: unset("ANTHROPIC_API_KEY") },
    alerts: { ok: false, otherView: { of: "login", ok: true } },
  });
  expect(checks.mine).not.toHaveProperty("otherView");
  expect((await login(["doctor"], profile)).stdout).toMatch(/alerts +FAILED.*\n.*\n +That is what the engine sees/);
});

test("doctor holds a stopped service's limits, and its slice's, against the roster", async () => {
  const { login, setUnit, serveOnce } = await serviceHome();
  await serveOnce();
  const checksWith = async (limits) => {
    setUnit(`${enabled}\nMemoryMax=infinity\nLimitNPROCSoft=infinity\n${limits}\n`);
    const { checks } = JSON.parse((await login(["doctor", "--json"])).stdout);
    return ["open files", "host memory", "host tasks"].map((wanted) => checks.find(({ name }) => name === wanted));
  };
  // One agent at its bounds, and the engine: 2,048 + 512 MiB, and 2,048 + 256 tasks.
  expect(await checksWith("Slice=small.slice\nTasksMax=2303\nLimitNOFILE=300")).toMatchObject([
    { ok: false, detail: expect.stringContaining("is 300,") },
    { ok: true, detail: expect.stringMatching(/is 700 MiB.* 2,560 MiB.* 10,752 MiB/), advice: expect.any(String) },
    { ok: true, detail: expect.stringContaining("is 2,303 "), advice: expect.stringContaining("TasksMax") },
  ]);
  expect(await checksWith("TasksMax=2304\nLimitNOFILE=65536")).toMatchObject([{ ok: true }, {}, { advice: null }]);
});

test("doctor waits for the engine of a service that has just been started", async () => {
  const { login, serveOnce, setUnit, startService } = await serviceHome({
    toml: 'contestants.theirs = { cli = "command", command = ["/bin/true"], env = ["UNIT_KEY"] }',
  });
  await serveOnce();
  setUnit("UnitFileState=enabled\nActiveState=active\nUser=someone");
  const doctor = login(["doctor", "--json"]);
  await new Promise((resolve) => setTimeout(resolve, 3000));
  startService({ UNIT_KEY: "from-the-unit" });
  const { checks } = JSON.parse((await doctor).stdout);
  expect(checks.find(({ name }) => name === "theirs").otherView).toMatchObject({ of: "login" });
});
