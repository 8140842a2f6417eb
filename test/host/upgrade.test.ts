import { afterAll, beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { blocksUnder, Server } from "./server.js";

const server = new Server("upgrade");
beforeAll(() => server.boot());
afterAll(() => server.cutPower());

test("a service of 0.2.0 that has played is upgraded by the changelog's steps, and plays on", async () => {
  // That release needs netbase's list of protocols, and is told to use a private network.
  await server.run(`printf 'tcp 6 TCP\\nudp 17 UDP\\n' | sudo tee /etc/protocols
    printf '[sandbox]\\nnetwork = "private"\\n' | sudo tee -a /opt/lab/pitboss.toml`);
  await server.setUpService();
  await server.playsBySchedule();
  const before = await server.pitboss("rounds 1");
  await server.pitboss("export --out site");
  await server.run("sudo -iu pitboss cp -r site old-site");
  expect((await server.pitboss("status")).version).toBe("0.2.0");

  const [steps = ""] = blocksUnder("CHANGELOG.md", "### To upgrade");
  await server.run(steps);
  await server.untilEngineRuns();

  expect(await server.pitboss("status")).toMatchObject({
    version: manifest.version,
    engine: "running",
    runsIn: "service",
  });
  expect(await server.pitboss("rounds 1")).toMatchObject({
    market: before.market,
    entries: [{ bet: before.entries[0].bet }],
  });
  await server.expectPrivatePlay(await server.pitboss("round m1"));
  await server.pitboss("export --out site");
  expect((await server.pitboss("verify site --extends old-site")).ok).toBe(true);
});
