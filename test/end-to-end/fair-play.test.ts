// The built command shares one core, and gathers evidence, on the host of a closed lab.
import { mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { stringify } from "smol-toml";
import { afterAll, beforeAll, expect, test } from "vitest";
import { dayMs, isoOf } from "../../src/contract/units.js";
import { ownCgroup } from "../../src/sandbox/cgroups/own-cgroup.js";
import { cgroupsDir } from "../../src/sandbox/cgroups/run-cgroup.js";
import { openLab } from "../support/lab.js";
import { pitbossProgram } from "../support/pitboss.js";
import { withoutCgroups } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";

let lab: Awaited<ReturnType<typeof openLab>>;
beforeAll(async () => {
  lab = await openLab();
});
afterAll(() => lab.close());

const firstCore = /^Cpus_allowed_list:\s*(\d+)/m.exec(readFileSync("/proc/self/status", "utf8"))?.[1] ?? "0";
const onOneCore = ["taskset", "-c", firstCore];

/** Other tests keep the host busy, which would rightly excuse a run. In a heavy cgroup, an engine has its core to itself. */
const heavyDir = cgroupsDir() && join(cgroupsDir(), `pitboss-${process.pid}-0`);
const undisturbed = heavyDir ? ["sh", "-c", `echo $$ > ${heavyDir}/cgroup.procs && exec "$@"`, "sh"] : [];
beforeAll(() => {
  if (!heavyDir) return;
  mkdirSync(heavyDir);
  writeFileSync(join(heavyDir, ownCgroup()?.version === 1 ? "cpu.shares" : "cpu.weight"), "10000");
  return () => rmdirSync(heavyDir);
});

const bet = "bench bet --outcome Yes --confidence 0.7 --rationale r";
const spin = "while :; do :; done";
const hog = `${bet}; for loop in {1..16}; do setsid sh -c '${spin}' & done; wait`;
/** The engine keeps every core, or the loops could stall it, and that would be the cause. */
const pinned = (script: string) => `taskset -cp ${firstCore} $$; ${script}`;

function homeWith(scripts: Record<string, string>, settings = {}, fields = {}) {
  const home = scratchDir();
  const [opens_at, closes_at, resolves_at] = [-1, 1, 2].map((days) => isoOf(Date.now() + days * dayMs));
  const market = { id: "1", category: "sports", question: "Owls?", outcomes: ["Yes", "No"], prices: [0.5, 0.5] };
  writeFileSync(
    join(home, "markets.jsonl"),
    JSON.stringify({ ...market, opens_at, closes_at, resolves_at, winner: "Yes" }),
  );
  const contestants = Object.entries(scripts).map(([key, script]) => [
    key,
    { cli: "command", command: ["bash", "-c", script], ...fields },
  ]);
  const config = {
    seasons: ["2020-01-01"],
    venue: { kind: "replay", file: "markets.jsonl" },
    rules: { bet_seconds: 10, sweep_seconds: 10 },
    sandbox: { network: "private" },
    contestants: Object.fromEntries(contestants),
    ...settings,
  };
  writeFileSync(join(home, "pitboss.toml"), stringify(config));
  const run = async (args: string[], prefix: string[] = [], input = "") => {
    const [file = "", ...rest] = [...lab.enter, ...prefix, process.execPath, pitbossProgram, ...args, "--home", home];
    return (await execa(file, rest, { reject: false, all: true, input })).all;
  };
  const json = async (args: string[], prefix: string[] = []) =>
    JSON.parse(/^[[{][\s\S]*^[\]}]|^[[{].*/m.exec(await run([...args, "--json"], prefix))[0]);
  return { run, json };
}

test("without cgroups, a run that a rival's loops starve is lost to infrastructure, and the incident names the rival", async () => {
  const { json } = homeWith({ meek: pinned(spin), hog: pinned(hog) });
  const round = await json(["round", "1"], withoutCgroups);
  expect(round).toMatchObject({
    void: { cause: "sandbox" },
    entries: [{ exitReason: "infra" }, { exitReason: "bet" }],
  });
  expect(JSON.stringify(await json(["incidents"]))).toContain("Hog used the most");
});

test("so is a run of short commands, whose waits end with them", async () => {
  const commands = `while :; do sh -c 'i=0; while [ $i -lt 3000 ]; do i=$((i+1)); done'; done`;
  const round = await homeWith({ meek: pinned(commands), hog: pinned(hog) }).json(["round", "1"], withoutCgroups);
  expect(round.entries[0]).toMatchObject({ exitReason: "infra", failure: { cause: "sandbox" } });
  // Nearly all of the clock, where the commands that are alive at a sample show only a part.
  expect(Number(/^For ([\d.]+) s/.exec(round.entries[0].failure.detail)[1])).toBeGreaterThan(6);
});

test("without cgroups, a run that fills the engine's one core and floods it has no excuse, and its rival bets", async () => {
  const flooding = `for loop in {1..100}; do setsid sh -c '${spin}' & done; yes '}'`;
  const round = await homeWith({ flooding, meek: `sleep 2; ${bet}` }).json(
    ["round", "1"],
    [...withoutCgroups, ...onOneCore],
  );
  expect(round).toMatchObject({ void: null, entries: [{ exitReason: "timeout" }, { exitReason: "bet" }] });
});

test.skipIf(cgroupsDir() === null)("with cgroups, those loops leave their rival its share", async () => {
  const { void: voided, entries } = await homeWith({ meek: spin, hog }).json(["round", "1"], onOneCore);
  const [meek, greedy] = entries.map(({ resources }) => resources.cpuMs);
  expect(voided).toBeNull();
  expect(meek).toBeGreaterThan(greedy / 2);
});

test("an agent that starves itself has no excuse", async () => {
  const scripts = {
    crowded: `for loop in {1..8}; do ${spin} & done; wait`,
    forking: `for loop in {1..8}; do while :; do sh -c 'i=0; while [ $i -lt 2000 ]; do i=$((i+1)); done'; done & done; wait`,
    modest: `exec nice -n 19 sh -c '${spin}'`,
    idle: `exec chrt --idle 0 sh -c '${spin}'`,
  };
  const { entries } = await homeWith(scripts).json(["round", "1"], [...undisturbed, ...withoutCgroups, ...onOneCore]);
  expect(entries.map(({ exitReason }) => exitReason)).toEqual(["timeout", "timeout", "timeout", "timeout"]);
});

test("nor has one whose short-lived workers leave no trace in its own time", async () => {
  const workers = `$SIG{CHLD} = "IGNORE"; pipe $ends, $end; $left = 30; while (1) {
    if ($left-- <= 0) { 1 until select($bits = pack("b*", "0" x fileno($ends) . "1"), undef, undef, 0); sysread $ends, $_, 1 }
    fork or do { 1 for 1 .. 30_000; syswrite $end, "x"; exit } }`;
  const { json } = homeWith({ careless: `exec perl -e '${workers}'` });
  const { entries } = await json(["round", "1"], [...withoutCgroups, ...onOneCore]);
  expect(entries[0].exitReason).toBe("timeout");
});

test("twelve busy agents void nothing", async () => {
  const scripts = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`busy${index}`, spin]));
  const round = await homeWith(scripts).json(["round", "1"], [...undisturbed, ...onOneCore]);
  expect(round.void).toBeNull();
  expect(round.entries.filter(({ resources }) => resources.cpuWaitMs > 0)).toHaveLength(12);
});

test("a void keeps each run's traffic for the operator, and the export has none of it", async () => {
  const poller = `node -e 'fetch("http://news.lab-example.org/large").then((reply) => reply.text())'; ${bet}`;
  const { run, json } = homeWith({ poller, silent: "sleep 100", victim: "sleep 7; exit 75" });
  const { id, entries } = await json(["round", "1"]);
  expect(entries[0].resources.traffic.receivedBytes).toBeGreaterThan(1e6);
  expect(entries[1].resources.traffic).toMatchObject({ receivedBytes: 0, lastTrafficMs: null });
  expect(JSON.stringify(await json(["incidents"]))).toMatch(
    /Poller: .* received 1 MB, local \d+ B, last at 0:0\d.*Silent: .*no traffic/,
  );
  expect(await run(["rounds", String(id)])).toContain("no traffic");

  const site = scratchDir();
  await json(["export", "--out", site]);
  const files = readdirSync(site, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const texts = files.map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8")).join();
  expect(texts).toContain("Round 1 is void");
  expect(texts).not.toMatch(/traffic|on the CPU|cpu_?ms|received_?bytes/i);
});

test("a run that waits on a silent server until its deadline has its last traffic at the start", async () => {
  const { entries } = await homeWith({ stalled: "exec 3<>/dev/tcp/11.22.33.44/80; sleep 100" }).json(["round", "1"]);
  expect(entries[0].resources.traffic.sentBytes).toBeGreaterThan(0);
  expect(entries[0].resources.traffic.lastTrafficMs).toBeLessThan(9000);
});

test("keep-alives on an idle connection are not a run's last traffic, and data is", async () => {
  const connecting = (then: string) =>
    `node -e 'const socket = net.connect(80, "11.22.33.44").setKeepAlive(true, 1000); ${then}'`;
  const request = `socket.write("GET / HTTP/1.1\\r\\nHost: a\\r\\nX: " + "x".repeat(300))`;
  const scripts = { idle: connecting(""), late: connecting(`setTimeout(() => ${request}, 6000)`) };
  const { entries } = await homeWith(scripts).json(["round", "1"]);
  const [idle, late] = entries.map(({ resources }) => resources.traffic);
  expect(idle.sentBytes).toBeGreaterThan(500);
  expect(idle.lastTrafficMs).toBeLessThan(5000);
  expect(late.lastTrafficMs).toBeGreaterThan(6000);
});

test("`try --shell` has the private network, with its `allow` and without the site", async () => {
  const publish = { site: "https://results.lab-example.org/bench" };
  const { run } = homeWith({ mine: bet }, { publish }, { allow: ["localhost:8080"] });
  const targets = ["localhost:8080", "localhost:8081", "10.9.8.7", "news.lab-example.org", "results.lab-example.org"];
  lab.takeArrivals();
  await run(["try", "mine", "--shell"], [], targets.map((target) => `curl -s ${target}/${target}\n`).join(""));
  expect(lab.takeArrivals()).toEqual(["host /localhost:8080", "far /news.lab-example.org"]);
});

test("doctor says what the host's network exposes, and only then", async () => {
  const adviceWith = async (sandbox: object) => (await homeWith({ mine: bet }, { sandbox }).json(["doctor"])).checks[0];
  expect(await adviceWith({ network: "shared" })).toMatchObject({
    ok: true,
    advice: expect.stringContaining("metadata service"),
  });
  expect(await adviceWith({})).toMatchObject({ ok: true, advice: null });
});

test("a rehearsal of the baselines keeps its sandbox where pasta cannot start", async () => {
  const noTun = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none /dev/net && exec "$@"', "sh"];
  const { run, json } = homeWith({}, { contestants: { coin: { cli: "baseline" } } });
  expect((await json(["doctor"], noTun)).checks[0]).toMatchObject({ name: "sandbox", ok: false });
  const said = await run(["rehearse", "--headless", "--days", "1"], noTun);
  expect(said).toContain("Coin");
  expect(said).not.toMatch(/sandbox|unconfined/);
});
