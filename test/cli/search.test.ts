import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { playedStore, tool } from "../engine/publish/search/played-store.js";
import { smallDisk } from "../support/small-disk.js";
import { replayHome } from "./replay-home.js";

function playedHome() {
  const commands = replayHome({ toml: 'publish.site = "https://bench.example/"' });
  const { round, store } = playedStore(commands.home);
  const address = "https://bench.example/data/sweeps/2026-03-01/a-folder-with-a-long-name/sealed.json";
  round("2026-03-01", {
    mine: [tool("search owls odds"), tool(`$ curl ${address}`), tool("fetch https://odds.example/")],
  });
  store.close();
  return commands;
}

test("`search` and `sources` answer with no engine, two at once, within 80 columns", async () => {
  const { run, json } = playedHome();
  const [hits, sources, odds, none, agent, unknownRun] = await Promise.all([
    json("search", "SEALED.json"),
    run("sources"),
    run("sources", "--host", "ODDS"),
    run("search", "bats"),
    run("search", "owls", "--agent", "mien"),
    run("sources", "--run", "7"),
  ]);
  expect(hits).toMatchObject([{ kind: "transcript", marketId: "m1", runId: 1, agent: "mine", date: "2026-03-01" }]);
  expect(sources.stdout).toContain("The benchmark's own site, https://bench.example, was used by mine (1 time).");
  expect(sources.stdout).toMatch(/^ +odds\.example +1 +mine$/m);
  expect(sources.stdout).toContain("changes no score");
  expect(String(sources.stdout).replace(/\s/g, "")).toContain("a-folder-with-a-long-name/sealed.json");
  expect(sources.stdout).not.toMatch(/.{81}/);
  expect(odds.stdout).toContain("\nHost          Uses  Agents\nodds.example     1  mine\n");
  expect(none.stdout).toContain("Looked through 1 question, 0 rationales and 1 transcript, of 2026-03-01.");
  expect(agent.stderr).toContain("The nearest is mine.");
  expect(unknownRun.stderr).toContain("The nearest is 1.");
});

test("an address that is used often hides no use of the own site", async () => {
  const { home, run } = replayHome({
    toml: 'publish.site = "https://bench.example/"\nsandbox.watch = ["odds.example", "quiet.example"]',
  });
  const { round, store } = playedStore(home);
  round("2026-03-01", { mine: [tool("fetch https://bench.example/sealed.json")] });
  round("2026-03-02", { mine: Array.from({ length: 60 }, (_, page) => tool(`fetch https://odds.example/${page}`)) });
  store.close();
  const printed = String((await run("sources")).stdout).replace(/\s+/g, " ");
  expect(printed).toContain("Flagged uses, newest first (6 of 61;");
  expect(printed).toContain(
    "https://bench.example/sealed.json The benchmark's own site, https://bench.example, was used by mine (1 time). " +
      "The watched address odds.example was used by mine (60 times). No use of quiet.example in 2 runs.",
  );
});

test("`search` leads with the market of that id, and says that OR is a word", async () => {
  const { run, json } = playedHome();
  expect(await json("search", "m1")).toMatchObject([{ kind: "market", marketId: "m1", roundId: 1 }]);
  expect((await run("search", "bats OR owls")).stdout).toMatch(/OR\sand\sAND\sare\sread\sas\swords/);
});

test("on a full disk `search` says so, and works once there is room", async () => {
  const { home } = playedHome();
  const disk = await smallDisk(2_000_000);
  cpSync(home.dir, disk.fromOutside, { recursive: true });
  const filler = join(disk.fromOutside, "filler");
  // What is left is enough to read the store, and too little for an index.
  writeFileSync(`${filler}-spare`, Buffer.alloc(48_000));
  expect(() => writeFileSync(filler, Buffer.alloc(2_000_000))).toThrow("ENOSPC");
  rmSync(`${filler}-spare`);
  const search = () => disk.pitboss("search", "owls", "--home", disk.dir);
  expect((await search()).stderr).toMatch(/The search index in .* the disk is full/);
  rmSync(filler);
  expect((await search()).stdout).toContain("search owls odds");
});
