import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { commandsOn } from "../cli/replay-home.js";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { dailyMarketsHome } from "./daily-markets.js";

const deployScript = join(import.meta.dirname, "../../deploy/publish-to-git.sh");

test("publishing to git goes through an outage, and the history has each seal before its results", async () => {
  const [remote, site] = [scratchDir(), scratchDir()];
  const git = async (dir: string, ...args: string[]) => (await execa("git", ["-C", dir, ...args])).stdout;
  await git(remote, "init", "--bare", "--initial-branch=main");
  await git(site, "clone", remote, ".");
  await git(site, "config", "user.name", "Pitboss");
  await git(site, "config", "user.email", "pitboss@example.test");
  // The remote turns away its second to sixth pushes.
  mkdirSync(join(remote, "hooks"), { recursive: true });
  const hook = `#!/bin/sh
    read -r pushes < pushes; echo $((pushes + 1)) > pushes
    [ "$pushes" -lt 1 ] || [ "$pushes" -gt 5 ] || { echo "the host is down"; exit 1; }\n`;
  writeFileSync(join(remote, "hooks/pre-receive"), hook, { mode: 0o755 });
  writeFileSync(join(remote, "pushes"), "0\n");

  const { home, configure } = dailyMarketsHome(3);
  configure(`contestants.favourite.cli = "baseline"
    rules.rounds_per_day = 0
    publish = { dir = "${site}", command = ["${deployScript}"] }`);
  const { run, json } = commandsOn(home.dir);
  expect(await run("rehearse", "--headless")).toMatchObject({ exitCode: 0 });

  expect(await json("incidents")).toMatchObject([
    {
      title: "Publishing is failing",
      evidence: expect.stringContaining("the host is down"),
      closedAtMs: expect.any(Number),
    },
  ]);
  for (const { seal } of await json("sweeps")) expect(seal.publishedAtMs).toBeGreaterThanOrEqual(seal.sealedAtMs);

  const commits = (await git(remote, "rev-list", "--reverse", "main")).split("\n");
  const states = await Promise.all(
    commits.map(async (commit) => {
      const show = async (name: string) => JSON.parse(await git(remote, "show", `${commit}:data/${name}`));
      const [sealed, metrics] = [await show("sealed.json"), await show("metrics.json")];
      return `${sealed.length} sealed, ${metrics.forecast_accuracy.markets_resolved} resolved`;
    }),
  );
  expect([...new Set(states)]).toEqual([
    "1 sealed, 0 resolved",
    "1 sealed, 8 resolved",
    "2 sealed, 8 resolved",
    "2 sealed, 16 resolved",
    "3 sealed, 16 resolved",
    "3 sealed, 24 resolved",
  ]);

  const { head } = JSON.parse(await git(remote, "show", "main:data/ledger.json"));
  expect(await git(remote, "log", "-1", "--format=%s", "main")).toBe(`Update the record to ledger head ${head.sha256}`);

  const strangers = scratchDir();
  // As on Windows, where git would otherwise change the bytes that are hashed.
  await git(strangers, "clone", "--config", "core.autocrlf=true", remote, ".");
  expect(await pitboss(["verify", strangers])).toMatchObject({ exitCode: 0 });
});
