import { expect, test } from "vitest";
import { resourceLines } from "../../src/text/resources.js";

const runs = ["ann", "bob"].map((agent) => ({ agent, name: agent, resources: { cpuMs: 1500, cpuWaitMs: 200 } }));
const namesFor = (cause) =>
  resourceLines(runs, [{ agent: "ann", failure: { cause, detail: "", resetsAtMs: null } }]).map(
    (line) => line.split(":")[0],
  );

test("an incident gives a rival's CPU figures only where the host was the cause", () => {
  expect([namesFor("login"), namesFor("sandbox")]).toEqual([["ann"], ["ann", "bob"]]);
});
