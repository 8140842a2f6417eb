import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import type { Round } from "../../src/contract/records.js";
import { Server } from "./server.js";

const server = new Server("debian-13");
beforeAll(() => server.boot());
afterAll(() => server.cutPower());

test("Debian 13 plays on a private network under the shipped unit, with no protection turned off", async () => {
  expect(await server.run("cat /etc/debian_version")).toMatch(/^13\./);
  expect(await server.setUpService()).toMatch(/^sandbox +ok: .*private network/m);
  await server.playsBySchedule();
  await server.expectStockProtection();
});

describe("rivals that keep their own bounds", () => {
  const service = "/sys/fs/cgroup/system.slice/pitboss.service";
  const jobThreads = 50;
  const limit = (setting: string) => server.run(`sudo systemctl set-property --runtime pitboss ${setting}`);
  const signal = (step: string) => server.run(`sudo touch /opt/lab/${step}`);
  const untilEnded = (kind: string) => server.until(`! pgrep -f '^/bin/bash /opt/lab/hold.sh ${kind}'`);
  const endingsOf = ({ entries }: Round) =>
    Object.fromEntries(entries.map(({ agent, exitReason }) => [agent, exitReason]));

  /**
   * Starts a round of contestants that run hold.sh with these arguments, and returns once all of them wait.
   * The keys are always the same, since an engine drops a contestant only after a minute.
   */
  async function begin(market: string, roster: Record<"one" | "two" | "innocent", string>) {
    const tables = Object.entries(roster).map(([key, args]) => {
      const command = JSON.stringify(["/opt/lab/hold.sh", ...args.split(" ")]);
      return `[contestants.${key}]\ncli = "command"\ncommand = ${command}\nmounts = ["/opt/lab"]`;
    });
    await server.configure(tables.join("\n"));
    const round: Promise<Round> = server.pitboss(`round ${market}`);
    await server.until(`(($(pgrep -fc '^/bin/bash /opt/lab/hold.sh') >= ${tables.length}))`);
    return { round };
  }

  /** Two hold 1,900 threads each, or as many as they can get, while the third bets. */
  async function betBesideThreads(market: string) {
    const hog = "threads 1900 first last";
    const { round } = await begin(market, { one: hog, two: hog, innocent: "nothing 0 first second" });
    await signal("first");
    const most = Number(await server.run(`cat ${service}/pids.max`)) || Infinity;
    await server.until(`(($(<${service}/pids.current) > ${Math.min(3800, most - jobThreads)}))`);
    // The two do not try again, so a job of the engine's that ends now would leave its threads to the third.
    if (most < 3800) await limit(`TasksMax=${most - 2 * jobThreads}`);
    await signal("second");
    await untilEnded("nothing");
    await signal("last");
    return round;
  }

  afterEach(() =>
    server.run("sudo rm -rf /opt/lab/{first,second,last} /run/systemd/system.control; sudo systemctl daemon-reload"),
  );

  test("leave threads for a third under the shipped unit", async () => {
    const round = await betBesideThreads("m1");
    expect([round.void, endingsOf(round).innocent]).toEqual([null, "bet"]);
  });

  test("void the round if they use up the threads of a service with systemd's default limit", async () => {
    await limit("TasksMax=15%");
    const round = await betBesideThreads("m2");
    expect([round.void?.cause, endingsOf(round).innocent]).toEqual(["sandbox", "infra"]);
  });

  test("void the round if the kernel kills a smaller run for their memory", async () => {
    await limit("MemoryMax=700M");
    const { round } = await begin("m3", {
      one: "memfd 480 second last",
      two: "nothing 0 first last",
      innocent: "memory 150 first last",
    });
    await signal("first");
    await server.until(`(($(cat ${service}/pitboss-*/agent/memory.current | sort -n | tail -n 1) > 150 * 2 ** 20))`);
    await signal("second");
    await untilEnded("memory");
    await signal("last");
    const { void: voided, entries } = await round;
    expect(voided?.cause).toBe("sandbox");
    expect(entries.find(({ agent }) => agent === "innocent")?.failure?.detail).toContain("ran out of memory");
  });
});

test("doctor in a login reports what the service sees", async () => {
  await server.configure('env = ["MY_KEY"]');
  await server.run("echo 'export MY_KEY=dummy-key' | sudo -u pitboss tee -a ~pitboss/.profile");
  const { checks } = await server.pitboss("doctor");
  const named = (name: string) => checks.find((check) => check.name === name);
  expect(named("sandbox")).toMatchObject({
    detail: expect.stringContaining("Each run has a cgroup"),
    otherView: { of: "login", detail: expect.stringContaining("No cgroup") },
  });
  expect(named("probe")).toMatchObject({
    detail: expect.stringContaining("MY_KEY is not set"),
    advice: expect.stringContaining("secrets.env"),
  });
});

test("the console over SSH starts no engine while the service is stopped", async () => {
  await server.run("sudo systemctl stop pitboss");
  const session = server.ssh("pitboss", "stty cols 110 rows 30; pitboss", ["-tt"]);
  let screen = "";
  session.stdout.on("data", (chunk) => {
    screen += chunk;
  });
  await expect.poll(() => screen, { timeout: 200_000 }).toMatch(/AWAY.*systemctl.*start/s);
  session.stdin.write("q");
  expect((await session).exitCode).toBe(0);
  expect(await server.run("pgrep -u pitboss -a node || true")).toBe("");

  await server.run("sudo systemctl start pitboss");
  await server.untilEngineRuns();
  expect(await server.pitboss("status")).toMatchObject({ runsIn: "service", service: { unit: "pitboss.service" } });
});

test("a power cut in mid-round voids it, and the service returns with a record that verifies", async () => {
  await server.configure();
  await server.run("echo 500 | sudo tee /opt/lab/wait");
  const login = server.ssh("admin", "sudo -iu pitboss pitboss round m4");
  await server.until("pgrep -fx 'sleep 500'");
  await server.cutPower();
  login.kill();
  await server.boot();
  await server.untilEngineRuns();

  expect(await server.pitboss("rounds --limit 1")).toMatchObject([{ market: { id: "m4" }, void: { cause: "engine" } }]);
  await server.run("echo 0 | sudo tee /opt/lab/wait");
  await server.expectPrivatePlay(await server.pitboss("round m5"));
  await server.pitboss("export --out site");
  expect((await server.pitboss("verify site")).ok).toBe(true);
});
