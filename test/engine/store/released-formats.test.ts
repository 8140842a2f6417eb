import { readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { homeAt } from "../../../src/engine/core/home.js";
import { commandsOn } from "../../cli/replay-home.js";
import { pitboss } from "../../support/pitboss.js";
import { scratchDir } from "../../support/scratch.js";

test("a home in store format 1 opens whole, plays on, and its export verifies", async () => {
  const home = homeAt(scratchDir());
  new Database(home.storeFile).exec(readFileSync(join(import.meta.dirname, "fixtures/format-1.sql"), "utf8")).close();
  const { run, json } = commandsOn(home.dir);
  // An action takes the lock, and so migrates.
  expect((await run("resume")).exitCode).toBe(0);

  const states = (await json("rounds")).map(({ state }) => state);
  expect(states).toEqual(["void", "resolved", "resolved", "resolved"]);
  // Favourite won 56.25 in round 3, and got half of 178.571428 shares for 99.999999 in round 1.
  expect((await json("standings")).betting[0]).toMatchObject({ agent: "favourite", profit: 45.535715 });
  expect(await json("duels")).toMatchObject([{ agent: "longshot", oldModel: "coin" }]);
  expect((await json("transcript", "1")).events).not.toEqual([]);
  expect((await json("sweep")).seal.previousSha256).toBe(
    "d889e10fe990eb1625abc95d2852293f173f478707ac4202099571da0dc1dff7",
  );

  const site = scratchDir();
  await run("export", "--out", site);
  expect(await pitboss(["verify", site])).toMatchObject({ exitCode: 0 });
});
