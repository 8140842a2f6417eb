import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { differingPages, writePages } from "../../../../src/engine/publish/export/pages.js";
import { pagesOf, siteOf, steadyRecord } from "../../../site/sites.js";
import { bettor, following, round, snapshot, voided } from "../../../support/invented-record.js";
import { pitbossProgram } from "../../../support/pitboss.js";
import { scratchDir } from "../../../support/scratch.js";
import { exported, fullRecord, siteAt } from "./site.js";

test("pages from an export's files alone equal those that the export wrote, and a second run writes none", () => {
  const record = fullRecord();
  const bare = exported(record);
  expect(pagesOf(bare)).toEqual([]);
  writePages(bare.dir);
  expect(bare.contents()).toEqual(siteOf(record).contents());
  expect(writePages(bare.dir)).toMatchObject({ written: 0, removed: 0, blocked: [] });
});

test("a voided round's picks leave every page, also of pages that `site` wrote", () => {
  const played = round(1, "Yes", [bettor("ann", "Yes", 161.25, 100, { quote: "A telling quote" })]);
  const earlier = snapshot({ rounds: [played], revision: "1" });
  const request = { pages: false, cacheDir: scratchDir() };
  const site = siteOf(earlier, request);
  writePages(site.dir);
  const telling = () => pagesOf(site).filter((path) => /telling quote|61\.25/.test(site.text(path)));
  expect(telling()).toEqual(["agents/ann.html", "index.html", "rounds/1.html"]);
  site.export(following(earlier, snapshot({ rounds: [voided(played)], revision: "2" })), request);
  expect(telling()).toEqual([]);
});

test("a file or a link that Pitboss did not write is left alone and reported, until it is moved away", () => {
  const [site, outside] = [siteAt(), siteAt()];
  const [record, request] = [steadyRecord(1, { ann: 0.9 }), { pages: true, cacheDir: scratchDir() }];
  mkdirSync(join(site.dir, "sweeps"));
  site.write("index.html", "");
  site.write("sweeps/notes.html", "Mine too");
  symlinkSync(outside.dir, join(site.dir, "agents"));
  const blocked = ["agents/ann.html", "index.html"];
  expect(site.export(record, request).blocked).toEqual(blocked);
  expect(site.export(record, request)).toMatchObject({ written: 0, blocked });
  expect([site.text("index.html"), site.text("sweeps/notes.html"), outside.files()]).toEqual(["", "Mine too", []]);

  rmSync(join(site.dir, "index.html"));
  expect(site.export(record, request)).toMatchObject({ written: 1, blocked: ["agents/ann.html"] });
});

test("a page that the site no longer has is removed", () => {
  const site = siteOf(steadyRecord(1, { ann: 0.9 }));
  site.write("agents/gone.html", site.text("agents/ann.html"));
  expect(writePages(site.dir)).toMatchObject({ written: 0, removed: 1 });
  expect(site.files()).not.toContain("agents/gone.html");
});

test.each([
  ["is empty", (site) => rmSync(join(site.dir, "data"), { recursive: true }), /holds no export/],
  ["lacks a file", (site) => rmSync(join(site.dir, "data/results/2026-10-09.json")), /2026-10-09\.json is missing/],
  ["has a cut file", (site) => site.write("data/rounds.json", "[{"), /data\/rounds\.json is not JSON/],
  ["has a wrong type", (site) => site.write("data/incidents.json", "{}"), /data\/incidents\.json: /],
  [
    "is newer",
    (site) => site.edit("data/methodology.json", (json) => Object.assign(json, { export_format: 4 })),
    /upgrade/i,
  ],
])("an export that %s is refused, and gets no page", (_what, spoil, message) => {
  const site = exported(fullRecord());
  spoil(site);
  const before = site.files();
  expect(() => writePages(site.dir)).toThrow(message);
  expect(site.files()).toEqual(before);
});

test("a check names each page that was forged, with or without its first lines, and mends none", () => {
  const site = siteOf(steadyRecord(1, { ann: 0.9 }));
  expect(differingPages(site.dir)).toEqual([]);
  site.write("index.html", "ANN beats the market");
  site.write("agents/ann.html", site.text("agents/ann.html").replace("0.0100", "0.0001"));
  const forged = site.contents();
  expect(differingPages(site.dir)).toEqual(["agents/ann.html", "index.html"]);
  expect(site.contents()).toEqual(forged);
});

test("a check works on a read-only copy", async () => {
  const site = siteOf(steadyRecord(1, { ann: 0.9 }));
  const readOnly = ["--dev-bind", "/", "/", "--ro-bind", site.dir, site.dir];
  const { exitCode, stderr } = await execa(
    "bwrap",
    [...readOnly, "node", pitbossProgram, "site", site.dir, "--check"],
    { reject: false },
  );
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: "" });
});
