import { join } from "node:path";
import { describe, expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { snapshot } from "../../support/invented-record.js";
import { pitboss } from "../../support/pitboss.js";
import { exported, format1Site, fullRecord } from "../publish/export/site.js";
import { check, findingsOf } from "./check.js";

const declare = (site, path: string, keys) => site.edit(path, (json) => Object.assign(json, keys));
const methodology = "data/methodology.json";
const newlySealed = () => fullRecord(3);
const sealedFile = "data/forecasts/2026-10-13.json";

test("a new export and its seals declare format 3", () => {
  const site = exported(newlySealed());
  expect(site.json(methodology)).toMatchObject({ export_format: 3, generator: `pitboss ${manifest.version}` });
  expect(site.json(sealedFile).seal_format).toBe(3);
  expect(site.json("data/schemas/methodology.schema.json").required).toContain("export_format");
  expect(site.json("data/schemas/forecasts.schema.json").required).not.toContain("seal_format");
});

describe("the export of release 0.1.0", () => {
  test("verifies, and so does one of its sealed files", async () => {
    const { dir } = format1Site();
    expect(await check(dir)).toMatchObject({ ok: true, discrepancies: [], forecasts: 249 });
    expect(await findingsOf(join(dir, sealedFile))).toBe("");
  });

  test("fails with a wrong figure, or with a key of format 2", async () => {
    const site = format1Site();
    site.edit("data/metrics.json", (json) =>
      Object.assign(json.forecast_accuracy.agents[3].vs_crowd, { confirmed: true }),
    );
    declare(site, methodology, { generator: "pitboss 0.2.0" });
    expect(await findingsOf(site.dir)).toMatch(/unknown key "generator".*confirmed is true, but should be false/s);
  });
});

describe("a new export that is relabelled fails", () => {
  const unlabelled = { export_format: undefined, generator: undefined };
  test.each([
    ["as 1", fullRecord, { export_format: 1 }, 'has the unknown key "export_format"'],
    ["by dropping its keys", newlySealed, unlabelled, "is in format 3, which an export of format 1 cannot hold"],
    ["even with no seal", snapshot, unlabelled, 'describes "export_format", which format 1 lacks'],
    ["with old seals", fullRecord, unlabelled, "data/ledger.json is there, though the export declares format 1"],
    ["as no format", fullRecord, { export_format: "2" }, "methodology.json: export_format"],
    ["as format 0", fullRecord, { export_format: 0 }, "methodology.json: export_format"],
  ])("%s", async (_, record, keys, discrepancy) => {
    const site = exported(record());
    declare(site, methodology, keys);
    expect(await findingsOf(site.dir)).toContain(discrepancy);
  });
});

describe("a newer format asks for an upgrade, whatever else has changed in it", () => {
  test.each([
    ["an export", methodology, { export_format: 4, rules: "new" }, ""],
    ["a seal in an export", sealedFile, { seal_format: 4, markets: "new" }, ""],
    ["a lone sealed file", sealedFile, { seal_format: 4, markets: "new" }, sealedFile],
  ])("%s", async (_, path, keys, target) => {
    const site = exported(fullRecord());
    declare(site, path, keys);
    const { exitCode, stdout, stderr } = await pitboss(["verify", join(site.dir, target)]);
    expect({ exitCode, stdout }).toEqual({ exitCode: 1, stdout: "" });
    expect(stderr).toMatch(/is in format 4.*upgrade Pitboss/);
  });

  test("and is not overwritten by an export", () => {
    const site = exported(snapshot());
    declare(site, methodology, { export_format: 4 });
    const before = site.contents();
    expect(() => site.export(fullRecord())).toThrow(/is in format 4.*upgrade Pitboss/);
    expect(site.contents()).toEqual(before);
  });
});

test("an export repairs a methodology.json that is not JSON", async () => {
  const site = exported(fullRecord());
  site.write(methodology, "<<<<");
  site.export(fullRecord());
  expect(await findingsOf(site.dir)).toBe("");
});
