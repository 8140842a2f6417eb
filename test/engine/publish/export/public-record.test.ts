import { expect, test } from "vitest";
import { Folder } from "../../../../src/engine/base/folder.js";
import { publicRecordOf } from "../../../../src/engine/publish/disclose.js";
import { Findings } from "../../../../src/engine/verify/findings.js";
import { readExport } from "../../../../src/engine/verify/read/read-export.js";
import { UntrustedFiles } from "../../../../src/engine/verify/read/untrusted-files.js";
import { bettor, contestant, publisher, round, snapshot, voided } from "../../../support/invented-record.js";
import { exported, fullRecord } from "./site.js";

test("the public record holds who played in a running or void round, and nothing that they did", () => {
  const played = (id: number) => round(id, "open", [bettor("ann", "Yes", 160, 100, { rationale: `secret ${id}` })]);
  const rounds = [played(1), voided(played(2)), { ...played(3), state: "running" as const }];
  const record = publicRecordOf(snapshot({ rounds }), publisher);
  expect(JSON.stringify(record).match(/secret \d/g)).toEqual(["secret 1"]);
  const hidden = { entries: [], withheld: [{ agent: "ann", name: "ANN" }] };
  expect(record.rounds.slice(1).map(({ entries, withheld }) => ({ entries, withheld }))).toEqual([hidden, hidden]);
});

test("it holds no failure's detail, incident's evidence, unsealed forecast or private setting", () => {
  const roster = [{ ...contestant("ann"), command: ["/home/operator/agent"] }];
  const whole = { ...fullRecord(), roster, everyContestant: roster };
  const settings = { ...publisher, dir: "/home/operator/site" };
  for (const secret of ['"detail":"/home/operator', '"evidence":"/home/operator', "0.123456"])
    expect(JSON.stringify(whole)).toContain(secret);
  expect(JSON.stringify(publicRecordOf(whole, settings))).not.toMatch(/\/home\/operator|0\.123456/);
});

test("an export reads back as the record that it was written from", () => {
  const findings = new Findings();
  const { record } = readExport(new UntrustedFiles(new Folder(exported(fullRecord(3)).dir)), findings);
  const { rounds, everyContestant, sweepOn, ...written } = publicRecordOf(fullRecord(3), publisher);
  expect(findings.list()).toEqual([]);
  expect(record).toMatchObject(written);
  // A link gains its campaign tags, and a round that is not shown gives no result.
  const factsOf = ({ market: { link, ...market }, status, ...facts }) => ({ ...facts, market });
  expect(record.rounds.map(factsOf)).toEqual(rounds.map(factsOf));
});
