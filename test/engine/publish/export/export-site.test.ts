import * as fs from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Refusal } from "../../../../src/contract/failure.js";
import {
  bettor,
  following,
  forecaster,
  round,
  snapshot,
  sweep,
  swept,
  timeMs,
  voided,
} from "../../../support/invented-record.js";
import { scratchDir } from "../../../support/scratch.js";
import { check } from "../../verify/check.js";
import { exported, fullRecord, siteAt } from "./site.js";

vi.mock("node:fs", async (original) => {
  const real = await original<typeof fs>();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
afterEach(() => vi.mocked(fs.renameSync).mockReset());

const day = (index: number, forecast = 0.9) => sweep(index, [swept(`${index}`)], [forecaster("ann", [forecast])]);
const inodes = (site) => Object.fromEntries(site.files().map((path) => [path, fs.statSync(join(site.dir, path)).ino]));

describe("a second export", () => {
  test("of the same record writes nothing and reads no transcript, however much later", () => {
    const record = fullRecord();
    const site = exported(record);
    const before = inodes(site);
    const unread = () => expect.unreachable();
    const summary = site.export({ ...record, takenAtMs: timeMs(21), transcript: unread, sealedText: unread });
    expect(summary).toEqual({ dir: site.dir, blocked: [], written: 0, removed: 0, unchanged: site.files().length });
    expect(inodes(site)).toEqual(before);
  });

  test("rewrites only the files that a result changes", () => {
    const entries = [bettor("ann", "Yes", 160)];
    const sweeps = [day(0)];
    const earlier = snapshot({ sweeps, rounds: [round(1, "open", entries)] });
    const site = exported(earlier);
    const before = inodes(site);
    site.export(following(earlier, snapshot({ sweeps, rounds: [round(1, "Yes", entries)] })));
    expect(site.files().filter((path) => inodes(site)[path] !== before[path])).toEqual(
      [
        "bets.csv",
        "leaderboard.json",
        "ledger.json",
        "ledger/2026-10.jsonl",
        "metrics.json",
        "reports.json",
        "rounds.json",
      ].map((name) => `data/${name}`),
    );
  });

  test("withdraws the transcripts of a round voided since, and brings them back if the void is reversed", () => {
    const played = round(1, "Yes", [bettor("ann", "Yes", 160), bettor("bob", "No", 250)]);
    const earlier = snapshot({ rounds: [played] });
    const later = following(earlier, snapshot({ rounds: [voided(played)] }));
    const site = exported(earlier);
    const before = site.contents();
    expect(site.export(later).removed).toBe(2);
    expect(fs.existsSync(join(site.dir, "transcripts/1"))).toBe(false);
    expect(JSON.stringify(site.contents())).not.toContain("chose it");
    site.export({ ...earlier, ledger: later.ledger });
    for (const path of ["transcripts/1/ann.txt", "data/rounds.json"]) expect(site.text(path)).toBe(before[path]);
  });

  test("replaces a transcript that was cut short, or that is of another run", () => {
    const record = snapshot({ rounds: [round(1, "open", [bettor("ann", "Yes", 160), bettor("bob", "No", 250)])] });
    const site = exported(record);
    const before = site.contents();
    site.write("transcripts/1/bob.txt", before["transcripts/1/ann.txt"]);
    site.write("transcripts/1/ann.txt", before["transcripts/1/ann.txt"].slice(0, -5));
    site.export(record);
    expect(site.contents()).toEqual(before);
  });
});

describe("files that are not the export's", () => {
  test("are left alone, even beside a transcript that is withdrawn", () => {
    const played = round(1, "Yes", [bettor("ann", "Yes", 160)]);
    const earlier = snapshot({ sweeps: [day(0)], rounds: [played] });
    const site = exported(earlier);
    const others = ["index.html", "data/mine.json", "data/forecasts/README.md", "transcripts/1/notes.txt"];
    for (const path of others) site.write(path, "mine");
    site.export(following(earlier, snapshot({ sweeps: [day(0)], rounds: [voided(played)] })));
    expect(others.map(site.text)).toEqual(others.map(() => "mine"));
  });

  test.each([
    ".pitboss-export-work/lock",
    "data",
    "data/metrics.json",
    "data/forecasts/2026-10-09.json",
    "transcripts/7",
    "transcripts/2/ann.txt",
  ])("a link at %s is refused, and nothing is written on either side of it", (path) => {
    const [site, elsewhere] = [siteAt(), siteAt()];
    elsewhere.write("ann.txt", "mine");
    fs.mkdirSync(join(site.dir, path, ".."), { recursive: true });
    fs.symlinkSync(join(elsewhere.dir, path.includes(".") ? "ann.txt" : ""), join(site.dir, path));
    expect(() => site.export(fullRecord())).toThrow(`${path} is a link`);
    expect(elsewhere.contents()).toEqual({ "ann.txt": "mine" });
    expect(site.files()).toEqual([]);
  });

  test("a file in the place of the folder is refused", () => {
    const file = join(scratchDir(), "file");
    fs.writeFileSync(file, "");
    expect(() => siteAt(file).export(snapshot())).toThrow(Refusal);
  });
});

describe("a fork of the record is refused, and changes nothing", () => {
  const keep = () => {};
  test.each([
    ["a restored home lacks the newest seal", [day(0)], keep, /seal of 2026-10-10 that this home does not have/],
    ["a second server sealed the day otherwise", [day(0), day(1, 0.8)], keep, /2026-10-10 that differs/],
    [
      "only the list still tells of a seal",
      [day(0)],
      (site) => fs.rmSync(join(site.dir, "data/forecasts"), { recursive: true }),
      /2026-10-10/,
    ],
    ["only the file still does", [day(0)], (site) => fs.rmSync(join(site.dir, "data/sealed.json")), /2026-10-10/],
    [
      "a sealed file was edited",
      [day(0), day(1)],
      (site) => site.write("data/forecasts/2026-10-09.json", "{}"),
      /10-09 that differs/,
    ],
    [
      "the list is unreadable",
      [day(0), day(1)],
      (site) => site.write("data/sealed.json", "<<<<"),
      /not a list of seals/,
    ],
  ])("%s", (_, sweeps, spoil, message) => {
    const site = exported(snapshot({ sweeps: [day(0), day(1)] }));
    spoil(site);
    const before = site.contents();
    expect(() => site.export(snapshot({ sweeps }))).toThrow(Refusal);
    expect(() => site.export(snapshot({ sweeps }))).toThrow(message);
    expect(site.contents()).toEqual(before);
  });

  test("the store's own copy no longer has its hash", () => {
    expect(() => siteAt().export(snapshot({ sweeps: [day(0)], sealedText: () => "{}" }))).toThrow(
      /no longer has its hash/,
    );
  });
});

test("an export that stops at any step leaves whole files that point to nothing missing, and the next one finishes", async () => {
  const { renameSync } = await vi.importActual<typeof fs>("node:fs");
  const played = [1, 2].map((id) => round(id, "Yes", [bettor("ann", "Yes", 160)]));
  const sweeps = [day(0), day(1)];
  const earlier = snapshot({ sweeps: sweeps.slice(0, 1), rounds: played.slice(0, 1) });
  const later = following(earlier, snapshot({ sweeps, rounds: [voided(played[0]), played[1]] }));
  const [before, after] = [earlier, later].map((record) => exported(record).contents());
  const { written } = exported(earlier).export(later);
  expect(written).toBeGreaterThan(8);

  for (let step = 0; step < written; step += 1) {
    const site = exported(earlier);
    for (let done = 0; done < step; done += 1) vi.mocked(fs.renameSync).mockImplementationOnce(renameSync);
    vi.mocked(fs.renameSync).mockImplementationOnce(() => expect.unreachable("stopped"));
    expect(() => site.export(later)).toThrow("stopped");

    for (const [path, text] of Object.entries(site.contents())) {
      expect([before[path], after[path]], path).toContain(text);
      for (const [, target] of text.matchAll(/"((?:data|transcripts)\/[^"]+)"/g))
        expect(site.files()).toContain(target);
    }
    site.export(later);
    expect(site.contents()).toEqual(after);
  }
});

describe("exports from several processes", () => {
  const program = join(import.meta.dirname, "slow-export.ts");
  const start = (dir: string, mode: string) =>
    execa(process.execPath, ["--import", "tsx", program, dir, mode], { reject: false });

  test("take turns", async () => {
    const site = siteAt();
    const results = await Promise.all([start(site.dir, "wait"), start(site.dir, "wait")]);
    // The one that came second found everything there.
    expect(results.map(({ stdout }) => JSON.parse(stdout).written).sort()).toEqual([0, site.files().length]);
    expect((await check(site.dir)).discrepancies).toEqual([]);
  });

  test("never hold the folder together, though each removes the lock file as it leaves", async () => {
    const site = siteAt();
    site.write("count", "0");
    const results = await Promise.all([1, 2, 3].map(() => start(site.dir, "count")));
    expect(results.map(({ stderr }) => stderr)).toEqual(["", "", ""]);
    expect(site.contents()).toEqual({ count: "300" });
  });

  test("clear up after one that was killed", async () => {
    const site = siteAt();
    expect((await start(site.dir, "die")).signal).toBe("SIGKILL");
    expect(fs.readdirSync(site.dir)).toEqual([expect.stringMatching(/^\.pitboss-export-/)]);
    const git = (...args) => execa("git", args, { cwd: site.dir });
    await git("init");
    expect((await git("status", "--porcelain")).stdout).toBe("");
    fs.rmSync(join(site.dir, ".git"), { recursive: true });
    // As release 0.1.0 named it.
    fs.mkdirSync(join(site.dir, ".pitboss-export-41-1234"));
    site.export(fullRecord());
    expect(fs.readdirSync(site.dir).sort()).toEqual(["data", "transcripts"]);
  });
});
