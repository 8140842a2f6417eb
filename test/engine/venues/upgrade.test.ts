import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { installedCopy, pitboss } from "../../support/pitboss.js";
import { until } from "../../support/processes.js";
import { scratchDir } from "../../support/scratch.js";
import { exchangeMarket } from "../../support/servers/exchange-market.js";
import { paperAgentpit } from "../../support/venues.js";

test("an engine that is upgraded before its first request still reaches the exchange", async () => {
  const { server } = await paperAgentpit([exchangeMarket(1)]);
  const [installed, home] = [installedCopy(), scratchDir()];
  writeFileSync(join(home, "pitboss.toml"), `venue.url = "${server.http.url}"\ncontestants.coin.cli = "baseline"`);
  const run = (...args: string[]) => pitboss([...args, "--home", home]);
  await run("pause");
  const engine = execa("node", [join(installed, "dist/pitboss.js"), "run", "--home", home], { reject: false });
  onTestFinished(async () => void (await Promise.all([engine.kill(), engine])));
  await until(async () => String((await run("status", "--json")).stdout).includes('"running"'));
  expect(server.http.requests).toEqual([]);

  rmSync(join(installed, "dist"), { recursive: true });
  expect(await run("markets")).toMatchObject({ stderr: "", stdout: expect.stringContaining("Owls vs. Foxes") });
});
