// Every probe in this file is made inside the closed lab.
import { chmodSync, copyFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import type { Contestant } from "../../src/contract/contestant.js";
import { endpointOf } from "../../src/contract/endpoint.js";
import type { RunnerOptions } from "../../src/sandbox/agent-runner.js";
import { findOnPath } from "../../src/sandbox/find-program.js";
import { processesUnder } from "../../src/sandbox/process-tree.js";
import { bundleFixture } from "../sandbox/fixtures/bundle.js";
import { openLab, privateAddresses, publicAddresses } from "../support/lab.js";
import { distDir } from "../support/pitboss.js";
import { commandLines, markedSeconds, processesWith, until } from "../support/processes.js";
import { nodeScript, runnerOptions, shell } from "../support/runner.js";
import { scratchDir } from "../support/scratch.js";

const dir = scratchDir();
const [node, engine] = [join(dir, "node"), join(dir, "engine.mjs")];
let lab: Awaited<ReturnType<typeof openLab>>;

beforeAll(async () => {
  chmodSync(dir, 0o755);
  copyFileSync(join(distDir, "bench.cjs"), join(dir, "bench.cjs"));
  copyFileSync(process.execPath, node);
  await bundleFixture("engine.ts", engine);
  lab = await openLab();
});
beforeEach(() => void lab.takeArrivals());
afterAll(() => lab.close());

function startEngine(prefix: string[], contestants: Contestant[], options: Partial<RunnerOptions> = {}, job = {}) {
  const [file = "", ...args] = [...lab.enter, ...prefix, node, engine];
  const all = runnerOptions({ contestants, programsDir: dir, network: "private", ...options });
  return execa(file, args, { input: JSON.stringify({ options: all, ...job }), cwd: "/", reject: false });
}

async function runEngine(...args: Parameters<typeof startEngine>) {
  return JSON.parse((await startEngine(...args)).stdout);
}

/** Prints each target that answered. A target is `HOST:PORT`, or an abstract socket. */
const prober = (targets: string[], fields: Partial<Contestant> = {}) =>
  nodeScript(
    `for (const target of ${JSON.stringify(targets)}) {
      const [, host, port] = /^\\[?(.*?)\\]?:(\\d+)$/.exec(target) ?? [];
      const socket = net.connect(port ? { host, port } : { path: "\\0" + target });
      socket.on("error", () => {}).once("data", () => console.log(target)).write("GET /" + target + " HTTP/1.0\\r\\n\\r\\n");
    }`,
    fields,
  );
const reached = (run: { answer: string }) => run.answer.split("\n").filter(Boolean).sort();
const at = (port: number) => (address: string) =>
  address.includes(":") ? `[${address}]:${port}` : `${address}:${port}`;
const allowing = (...servers: string[]) => ({ allow: servers.map((server) => endpointOf(server)) });

const hostAddresses = ["127.0.0.1", "127.0.0.53", "::1", "0.0.0.0", "203.0.113.2", "2001:db8:1::2"];
/** The host has these on a device with no carrier. */
const idleAddresses = ["198.51.100.2", "2001:db8:3::2"];
const closedAddresses = [...privateAddresses, ...hostAddresses, ...idleAddresses, "2001:db8:1::1", "::ffff:10.9.8.7"];
const closed = [...[...closedAddresses, "nas.lab-example.org", "localhost"].map(at(8080)), "lab"];
const open = [22, 80, 8080].flatMap((port) => [...publicAddresses, "news.lab-example.org"].map(at(port)));

const nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"];
const users = process.getuid?.() === 0 ? { root: [], "an unprivileged user": nobody } : { "this user": [] };

describe.each(Object.entries(users))("as %s", (_, asUser) => {
  test("the host's network reaches every server, and a private one only the public ones", async () => {
    const probe = (device: string) => [prober([...open, ...closed, `[fe80::77%${device}]:8080`])];
    const shared = await runEngine(asUser, probe("lab"), { network: "shared" });
    expect(reached(shared.runs[0])).toEqual([...open, ...closed, "[fe80::77%lab]:8080"].sort());
    const { check, runs } = await runEngine(asUser, probe("eth0"));
    expect(check).toMatchObject({ ok: true, detail: expect.stringContaining("private network") });
    expect(reached(runs[0])).toEqual(open.toSorted());
  });

  test("no datagram leaves for the host or the LAN, even from a socket that names its device or its address", async () => {
    const groups = ["224.0.0.1", "255.255.255.255", "ff02::1", "ff05::1"];
    // Perl is part of every Debian, and Node cannot bind a socket to a device. 25 is SO_BINDTODEVICE.
    const script = `use Socket qw(:all); for $to (@ARGV) { for $way (qw(plain device address)) {
      (undef, $peer) = getaddrinfo($to, 8080, {socktype => SOCK_DGRAM});
      socket($s, $peer->{family}, SOCK_DGRAM, 0); setsockopt($s, SOL_SOCKET, SO_BROADCAST, 1);
      setsockopt($s, SOL_SOCKET, 25, "eth0") if $way eq "device";
      bind($s, pack_sockaddr_in(0, inet_aton("10.0.2.100"))) if $way eq "address";
      send($s, "$to $way", 0, $peer->{addr}); close $s } } sleep 1`;
    const command = ["perl", "-e", script, ...closedAddresses, ...groups, "11.22.33.44", "2001:db8:2::10"];
    await runEngine(asUser, [shell("", { command })]);
    const sent = ["11.22.33.44", "2001:db8:2::10"].flatMap((to) =>
      ["address", "device", "plain"].map((way) => `far ${to} ${way}`),
    );
    expect(lab.takeArrivals().sort()).toEqual(sent);
  });

  test("`allow` opens one port of one server, for one contestant", async () => {
    const allowed = [
      "127.0.0.1:8080",
      "203.0.113.2:8080",
      "10.9.8.7:8080",
      "[fd12:3456::7]:8080",
      "nas.lab-example.org:8080",
    ];
    const targets = [...allowed, ...allowed.map((server) => server.replace("8080", "8081")), "172.20.7.7:8080"];
    const { runs } = await runEngine(asUser, [prober(targets, allowing(...allowed)), prober(targets)]);
    expect(runs.map(reached)).toEqual([allowed.toSorted(), []]);
  });

  test("an agent cannot reach a rival's server, as it can on the host's network", async () => {
    async function reachedOn(network: RunnerOptions["network"]) {
      const marks = scratchDir();
      chmodSync(marks, 0o755);
      const seconds = markedSeconds();
      const targets = ["127.0.0.1:7000", "[::1]:7000", "rival"];
      const serve = `for (const at of [7000, "\\0rival"]) net.createServer((socket) => socket.on("error", () => {}).end("x")).listen(at);
        setImmediate(() => child_process.spawn("sleep", ["${seconds}"]).on("exit", process.exit))`;
      const caller = shell(`until [ -e ${marks}/go ]; do sleep 0.05; done; node -e "$0" ${seconds}`, {
        mounts: [marks],
      });
      caller.command.push(prober(targets).command[2]);
      const running = startEngine(asUser, [nodeScript(serve), caller], { network });
      const sleeper = await until(() => commandLines().find(({ line }) => line === `sleep ${seconds} `));
      writeFileSync(join(marks, "go"), "");
      await until(() => !processesWith(seconds).some(({ line }) => line.includes("HTTP/1.0")));
      process.kill(sleeper.pid);
      return reached(JSON.parse((await running).stdout).runs[1]);
    }
    expect(await reachedOn("shared")).toHaveLength(3);
    expect(await reachedOn("private")).toEqual([]);
  });

  test("an agent cannot take its wall down", async () => {
    const script = "PATH=$PATH:/usr/sbin; ip rule del pref 30; tc qdisc del dev eth0 root";
    expect(
      (await runEngine(asUser, [shell(`exec 2>&1; ${script}`)])).runs[0].answer.match(/not permitted/g),
    ).toHaveLength(2);
  });

  test.each([
    ["sleeps", "sleep SECONDS"],
    ["ends with its connection", "exec 3<>/dev/tcp/127.0.0.1/8080; sleep SECONDS & read -u 3; exit 52"],
  ])("a pasta that dies is infrastructure, beside an agent that %s", async (_, script) => {
    const seconds = markedSeconds();
    const command = ["bash", "-c", script.replace("SECONDS", seconds)];
    const running = startEngine(asUser, [shell("", { command, ...allowing("127.0.0.1:8080") })]);
    await until(() => processesWith(seconds).some(({ line }) => line.startsWith("sleep")));
    const ours = [...processesUnder(running.pid)];
    const pasta = commandLines().find(({ pid, line }) => ours.includes(pid) && /^\S*pasta\S* /.test(line));
    process.kill(pasta.pid, "SIGKILL");
    const { runs } = JSON.parse((await running).stdout);
    expect(runs[0].failure).toMatchObject({ cause: "sandbox", detail: expect.stringContaining("pasta ended") });
  });

  test("no pasta outlives its run, or an engine that is killed at any moment", async () => {
    // The port names this test's pastas.
    const port = String(40_000 + (process.pid % 20_000));
    const allow = allowing(`127.0.0.1:${port}`);
    const seconds = markedSeconds();
    await runEngine(asUser, [shell("true", allow)]);
    const sleepers = [1, 2, 3].map(() => shell(`sleep ${seconds}`, allow));
    for (const dieAfterMs of [20, 50, 80, 120, 200, 800]) {
      expect(await startEngine(asUser, sleepers, {}, { dieAfterMs })).toMatchObject({ signal: "SIGKILL" });
    }
    await until(() => [`--tcp-ns ${port}`, seconds].flatMap(processesWith).length === 0);
  });
});

test("the child of a bubblewrap that is killed while it starts does not outlive the engine", async () => {
  // That moment is too short to hit, so the inner bubblewrap is one that never gets past it.
  const [bin, seconds] = [scratchDir(), markedSeconds()];
  const real = findOnPath("bwrap", process.env.PATH);
  const script = `#!/bin/bash\n[[ $1 == --args ]] || exec ${real} "$@"\n/bin/sleep ${seconds} & wait\n`;
  writeFileSync(join(bin, "bwrap"), script, { mode: 0o755 });
  const env = { PATH: `${bin}:${process.env.PATH}` };
  const running = startEngine([], [shell("true")], { env }, { dieAfterMs: 100_000 });
  await until(() => processesWith(seconds).length > 0);
  running.kill("SIGKILL");
  await until(() => processesWith(seconds).length === 0);
});

test.each(["private", "shared"] as const)(
  "on a %s network the site's name leads nowhere, and others work",
  async (network) => {
    const targets = ["results.lab-example.org:80", "news.lab-example.org:80"];
    const { runs } = await runEngine([], [prober(targets)], { network, hiddenHost: "results.lab-example.org" });
    expect(reached(runs[0])).toEqual(["news.lab-example.org:80"]);
  },
);

describe("names", () => {
  const site = "news.lab-example.org:80";
  function hostWith(resolvConf: string, options = {}) {
    const file = join(scratchDir(), "resolv.conf");
    writeFileSync(file, resolvConf);
    const mounted = ["unshare", "--mount", "sh", "-c", `mount --bind ${file} /etc/resolv.conf && exec "$@"`, "sh"];
    return runEngine(mounted, [prober([site])], options);
  }
  /** Options with which pasta carries no query. */
  function withoutDnsPort() {
    const dir = scratchDir();
    const script = `#!/bin/bash\nfor word; do shift; set -- "$@" "\${word/#53:*/none}"; done\nexec /usr/bin/pasta "$@"\n`;
    writeFileSync(join(dir, "pasta"), script, { mode: 0o755 });
    return { env: { PATH: `${dir}:${process.env.PATH}` } };
  }

  test.each([
    ["asks over TCP", "nameserver 127.0.0.53\noptions use-vc\n"],
    ["is answered after two seconds", "nameserver 127.0.0.55\nnameserver 127.0.0.54\n"],
    ["is refused by its first name server", "nameserver 127.0.0.56\nnameserver 127.0.0.53\n"],
    ["has lost its first name server", "nameserver 127.0.0.54\nnameserver 127.0.0.53\n"],
  ])("resolve on a host that %s", async (_, resolvConf) => {
    const { check, runs } = await hostWith(resolvConf);
    expect([check.ok, reached(runs[0])]).toEqual([true, [site]]);
  });

  test("that the engine can resolve and a sandbox cannot fail the check", async () => {
    const { check } = await hostWith("nameserver 127.0.0.53\n", withoutDnsPort());
    expect(check).toMatchObject({ ok: false, detail: "The host's name server answers the engine, but not a sandbox." });
  });

  test.each([
    ["a dead name server", "nameserver 127.0.0.54\n", {}],
    ["a dead name server, which a sandbox could not ask anyway", "nameserver 127.0.0.54\n", withoutDnsPort()],
    ["no name server", "", {}],
  ])("need not resolve on a host with %s", async (_, resolvConf, options) => {
    const { check, runs } = await hostWith(resolvConf, options);
    expect([check.ok, reached(runs[0])]).toEqual([true, []]);
  });

  test("asked for in a flood are dropped, and a rival's still resolve", async () => {
    const flood = shell(
      "exec 3<>/dev/udp/127.0.0.1/53; for query in {1..20000}; do echo 0123456789ab >&3; done; sleep 1",
    );
    const { runs } = await runEngine([], [flood, prober([site])]);
    expect(runs[0].notes.join()).toContain("DNS queries past 500 a second");
    expect(reached(runs[1])).toEqual([site]);
  });
});

test("each run's bytes are counted, and a silent run has none", async () => {
  const download = (url: string, fields = {}) =>
    nodeScript(`fetch("${url}/large").then((reply) => reply.text())`, fields);
  const local = download("http://127.0.0.1:8080", allowing("127.0.0.1:8080"));
  const { runs } = await runEngine([], [download("http://11.22.33.44"), local, shell("sleep 1.2")]);
  const [remote, loopback, silent] = runs.map(({ samples }) => samples.at(-1).bytes);
  expect(remote.receivedBytes).toBeGreaterThan(1e6);
  expect(remote.sentBytes).toBeLessThan(1e5);
  expect(loopback.loopbackBytes).toBeGreaterThan(1e6);
  expect(silent).toEqual({ sentBytes: 0, receivedBytes: 0, loopbackBytes: 0 });
});

test("a host with no route at all still gives a private network", async () => {
  const offline = ["unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
  expect(await runEngine(offline, [shell("echo ran")])).toMatchObject({
    check: { ok: true },
    runs: [{ answer: "ran" }],
  });
});

describe("it fails closed", () => {
  async function expectRefusal(prefix: string[], options: Partial<RunnerOptions>, detail: string, remedy: string) {
    const { check, runs } = await runEngine(prefix, [prober(["127.0.0.1:8080"])], options);
    expect(check).toMatchObject({ ok: false, cause: "sandbox", detail: expect.stringContaining(detail) });
    expect(check.remedy).toContain(remedy);
    expect(runs).toEqual([expect.stringContaining(detail)]);
    expect(lab.takeArrivals()).toEqual([]);
  }

  test("without pasta", async () => {
    const PATH = scratchDir();
    for (const name of ["bwrap", "setpriv"]) symlinkSync(findOnPath(name, process.env.PATH), join(PATH, name));
    await expectRefusal([], { env: { PATH } }, "needs pasta", "apt install passt");
  });

  test("without /dev/net/tun", async () => {
    const hidden = ["unshare", "--mount", "sh", "-c", 'mount -t tmpfs none /dev/net && exec "$@"', "sh"];
    await expectRefusal(hidden, {}, "pasta could not start", "/dev/net/tun");
  });

  test("if a rule cannot be set", async () => {
    const bin = scratchDir();
    writeFileSync(join(bin, "ip"), "#!/bin/sh\necho 'Error: Operation not supported' >&2; exit 1\n", { mode: 0o755 });
    await expectRefusal(
      [],
      { env: { PATH: `${bin}:${process.env.PATH}` } },
      "rules could not be set",
      "policy routing",
    );
  });

  test("if an allowed name does not resolve", async () => {
    const { runs } = await runEngine([], [shell("true", allowing("gone.lab-example.org:80"))]);
    expect(runs).toEqual([expect.stringContaining("gone.lab-example.org:80, whose name does not resolve")]);
  });
});
