import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { pitboss } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";

const upcoming = { atMs: null, why: "play is paused" };
/** Every field that release 0.1.0 sends. */
const firstStatus = {
  ...{ version: "0.1.0", engine: "running", pid: 4242, mode: "paper", venue: "agentpit", nowMs: 0, clockSkips: false },
  ...{ unconfined: false, finished: false, season: 1, paused: true, slots: { used: 0, open: 1, perDay: 5 } },
  ...{ runningRounds: [], runningSweep: null, pendingRounds: 0, nextRound: upcoming, nextSweep: upcoming },
  ...{ selfCheck: null, openIncidents: [], lastIncidentId: 0, pendingAmendments: [], roster: [] },
};

/** A home in which a stand-in for an engine of release 0.1.0 answers. */
async function homeServing(changes: object) {
  const [home, result] = [scratchDir(), { ...firstStatus, ...changes }];
  const server = createServer((connection) => {
    connection.write('{"type":"greeting"}\n');
    connection.once("data", () => connection.end(`${JSON.stringify({ type: "result", result })}\n`));
  });
  await once(server.listen(join(home, "engine.sock")), "listening");
  onTestFinished(() => void server.close());
  return home;
}

test("status says that an engine of another version runs, and exits 0", async () => {
  const { exitCode, stdout } = await pitboss(["status", "--home", await homeServing({ openIncidents: [] })]);
  expect(stdout).toMatch(/running.*version 0\.1\.0 · process 4242\n.*pitboss stop.*\nIncidents +none open/);
  expect(exitCode).toBe(0);
});

test("status shows such an engine's open incident, and exits 1", async () => {
  const openIncidents = [{ id: 3, title: "Grok could not sign in", evidence: null, fix: "Sign in." }];
  const { exitCode, stdout } = await pitboss(["status", "--home", await homeServing({ openIncidents })]);
  expect(stdout).toMatch(/#3 +Grok could not sign in · Sign in\./);
  expect(exitCode).toBe(1);
});
