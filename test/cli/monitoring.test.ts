import { readFileSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { promtoolFile } from "../../scripts/setup/promtool.mjs";
import { timeIn } from "../../src/cli/arguments.js";
import { packagePath } from "../../src/engine/base/installation.js";
import { until } from "../support/processes.js";
import { LoopbackServer } from "../support/servers/loopback-server.js";
import { replayHome } from "./replay-home.js";

const manual = readFileSync(packagePath("docs/monitoring.md"), "utf8");
const examples = [...manual.matchAll(/```toml\n(.*?)```/gs)].map(([, toml]) => toml);

/** A home with the manual's example that names the variable, which points at a server on loopback. */
async function following(variable: string) {
  const server = await new LoopbackServer(() => ({ raw: "ok" })).start();
  onTestFinished(() => server.stop());
  const fixture = replayHome({ toml: examples.find((toml) => toml.includes(variable)) });
  writeFileSync(fixture.home.secretsFile, `${variable}=${server.url}/hook`);
  return { server, ...fixture };
}

test("the manual's Slack example posts the alert's text as JSON", async () => {
  const { server, run } = await following("SLACK_URL");
  expect((await run("doctor", "--test-alert")).exitCode).toBe(0);
  expect(server.requests).toMatchObject([
    {
      method: "POST",
      path: "/hook",
      headers: { "content-type": "application/json" },
      body: { text: "Pitboss: Test alert. The operator is testing alerts.", severity: "info" },
    },
  ]);
});

test("the manual's ntfy example asks for the text as the message", async () => {
  const { server, run } = await following("NTFY_URL");
  expect((await run("doctor", "--test-alert")).exitCode).toBe(0);
  expect(server.requests).toMatchObject([
    { headers: { template: "yes", message: "{{.text}}" }, body: { text: expect.stringContaining("Test alert") } },
  ]);
});

test("the manual's heartbeat reaches its monitor once play is not paused", async () => {
  const { server, run } = await following("PING_URL");
  await run("pause", "--until", "3d", "--reason", "A weekend.");
  await run("run", "--background");
  expect(await run("status")).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/PAUSED until \d{4}.* UTC · A weekend\./),
  });
  expect(server.requests).toEqual([]);
  expect((await run("resume")).stdout).toMatch(
    /Due at once: .*round.*\nA day makes 6 runs, in a sweep and 5 rounds\..*unknown.*\nNothing caps that/,
  );
  await until(() => server.requestsTo("/hook").length > 0);
});

test("metrics pass promtool, each is in the specification, and an unknown cost has no sample", async () => {
  const { run } = replayHome({ toml: "budget = { daily_usd = 60, monthly_usd = 1500 }" });
  await run("sweep");
  const { stdout, exitCode } = await run("metrics");
  const lint = await execa(promtoolFile, ["check", "metrics"], { input: `${stdout}\n`, all: true, reject: false });
  expect([exitCode, lint.exitCode, lint.all]).toEqual([0, 0, ""]);
  expect(stdout).toContain('pitboss_budget_cap_dollars{period="month"} 1500');
  expect(stdout).toMatch(/^pitboss_engine_up 0$/m);
  expect(stdout).not.toContain("pitboss_cost_dollars");
  const listed = readFileSync(packagePath("docs/spec/alerts-and-metrics.md"), "utf8");
  for (const [name] of stdout.matchAll(/^\w+/gm)) expect(listed).toContain(`\`${name.replace(/^pitboss_/, "")}\``);
  expect((await run("digest", "--since", "3d")).stdout).toMatch(
    /1 sweep sealed.*cannot see what Mine costs.*Mine +✓ · today unknown/s,
  );
});

test.each([
  ["budget.daily_usd = 0", /budget\.daily_usd.*above 0/],
  ['budget.monthly_usd = "$60"', /budget\.monthly_usd.*plain number/],
  ["budget.daily_usd = inf", /budget\.daily_usd/],
  ['alerts = { command = ["x"], digest_hour_utc = 24 }', /digest_hour_utc.*23/],
  ['alerts.min_severity = "loud"', /min_severity.*critical/],
  ['contestants.b = { cli = "codex", price = 15 }', /price.*input = 15/],
  ['contestants.b = { cli = "codex", price = { input = -1, output = 2 } }', /price\.input/],
  ['contestants.b = { cli = "codex", price = { input = 1 } }', /price\.output/],
])("%s is refused with its key and the cause", async (toml, message) => {
  expect(await replayHome({ toml }).run("cost")).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(message) });
});

test("a time is a span, a time of day or a date, in UTC unless it says otherwise", () => {
  const nowMs = Date.parse("2026-10-12T17:08Z");
  const read = (direction, text) => new Date(timeIn(direction)(text)(nowMs)).toISOString().slice(0, 16);
  expect(
    ["90m", "8:00", "18:00", "2026-10-14", "2026-10-14 09:30", "2026-10-14T09:30+02:00"].map((text) =>
      read("future", text),
    ),
  ).toEqual([
    "2026-10-12T18:38",
    "2026-10-13T08:00",
    "2026-10-12T18:00",
    "2026-10-14T00:00",
    "2026-10-14T09:30",
    "2026-10-14T07:30",
  ]);
  expect(["3D", "18:00"].map((text) => read("past", text))).toEqual(["2026-10-09T17:08", "2026-10-11T18:00"]);
  for (const text of ["3", "0d", "-1h", "25:00", "2026-02-30", "2026-10-14T25:00", "monday"])
    expect(() => timeIn("future")(text), text).toThrow(/must be/);
});
