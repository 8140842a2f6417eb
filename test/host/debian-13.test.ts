import { afterAll, beforeAll, expect, test } from "vitest";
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
