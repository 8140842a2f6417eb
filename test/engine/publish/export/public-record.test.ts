import { expect, test } from "vitest";
import { publicRecordOf } from "../../../../src/record/public-record.js";
import { bettor, contestant, publisher, round, snapshot, voided } from "../../../support/invented-record.js";
import { fullRecord } from "./site.js";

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
