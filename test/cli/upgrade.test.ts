import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { installedCopy } from "../support/pitboss.js";
import { eventually } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { TimestampAuthority } from "../support/servers/timestamp-authority.js";
import { replayHome } from "./replay-home.js";

test.each([[["run"]], [["run", "--background"]]])(
  "%j plays on after an upgrade has taken its files away",
  async (args) => {
    const installed = installedCopy();
    const { home, run, json } = replayHome();
    await run("pause");
    const engine = execa("node", [join(installed, "dist/pitboss.js"), ...args, "--home", home.dir], { reject: false });
    onTestFinished(() => void engine.kill());
    await eventually(async () => expect((await json("status")).engine).toBe("running"));

    for (const path of ["dist", "data"]) rmSync(join(installed, path), { recursive: true });
    expect(await json("round", "1")).toMatchObject({ entries: [{ bet: { outcome: "Owls" } }] });
    expect((await json("sweep")).seal).toMatchObject({ forecasts: 1 });
    expect(await json("standings")).toMatchObject({ sweeps: 1 });
    expect((await json("export", "--out", scratchDir())).written).toBeGreaterThan(0);
  },
);

test("an engine that is upgraded before its first stamp still gets it", async () => {
  const authority = await new TimestampAuthority().start();
  onTestFinished(() => authority.stop());
  const installed = installedCopy();
  const { home, run, json } = replayHome();
  await run("pause");
  const engine = execa("node", [join(installed, "dist/pitboss.js"), "run", "--home", home.dir], { reject: false });
  onTestFinished(() => void engine.kill());
  await eventually(async () => expect((await json("status")).engine).toBe("running"));

  rmSync(join(installed, "dist"), { recursive: true });
  appendFileSync(home.configFile, `timestamps.own = { url = "${authority.url}", root = "${authority.rootFile}" }\n`);
  await eventually(async () => expect((await json("status")).stamps).not.toBeNull());
  await json("sweep");
  await eventually(async () => expect((await json("status")).stamps.lastAtMs).toBeGreaterThan(0));
});
