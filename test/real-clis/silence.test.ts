// A vendor that accepts a request and never answers, as each real CLI meets it through the gateway.
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Round } from "../../src/contract/records.js";
import type { Review } from "../../src/contract/review.js";
import { openLab } from "../support/lab.js";
import { inPlay, openHome } from "./lab-home.js";
import { running } from "./mock/mock-vendor.js";
import { serveRealNames } from "./mock/real-names.js";
import { clis } from "./real-clis.js";

let lab: Awaited<ReturnType<typeof openLab>>;
let vendors: Awaited<ReturnType<typeof serveRealNames>>;
beforeAll(async () => {
  lab = await openLab("here");
  vendors = await serveRealNames(lab);
});
afterAll(async () => {
  vendors.close();
  await lab.close();
});

const realNames = () => ({ mocks: vendors.mocks, root: lab.rootCertificate });

// Each has a home of its own, because one round's first void would end the others' turns.
test("a vendor that falls silent once the round has started voids it", { timeout: 420_000 }, async () => {
  const play = async (cli: (typeof clis)[number]) => {
    const { command, mocks } = await openHome(realNames(), { roster: [cli], rules: { bet_seconds: 45 } });
    let hasStarted = false;
    mocks[cli].script = (turn) => {
      hasStarted ||= turn.body.includes("AgentpitBench");
      return hasStarted ? "silence" : running("bench market")(turn);
    };
    const round: Round = await command("round", "1");
    return { cause: round.void?.cause, detail: round.entries[0]?.failure?.detail, reviews: await command("review") };
  };
  const detail = expect.stringMatching(/its model sent nothing at all.*took over 120 seconds/);
  expect(await Promise.all(clis.map(play))).toEqual(clis.map(() => ({ cause: "vendor-outage", detail, reviews: [] })));
});

test("one that hangs a run but answers the self-check's turn puts it up for review", { timeout: 420_000 }, async () => {
  // The clock is long enough for Gemini to give up on its request and say so, which must not decide its run.
  const { command, mocks } = await openHome(realNames(), { rules: { bet_seconds: 110 } });
  const hanging = inPlay(({ hasToolResult }) => (hasToolResult ? "silence" : { command: "echo researching" }));
  for (const cli of clis) mocks[cli].script = hanging;

  const round: Round = await command("round", "1");
  expect(round).toMatchObject({ void: null, entries: clis.map(() => ({ exitReason: "timeout", failure: null })) });
  const reviews: Review[] = await command("review");
  expect(reviews.map(({ agent }) => agent)).toEqual(clis);
  for (const { run } of reviews) {
    expect(run.resources?.activity?.lastTool?.text).toBe("$ echo researching");
    expect(run.resources?.activity?.silentSinceMs).toBeLessThan(50_000);
  }
  const { events } = await command("transcript", String(reviews[clis.indexOf("gemini")]?.runId));
  expect(events.map(({ kind }) => kind)).toContain("retry");
  // The self-check before the round, the run, and the turn after it.
  const { rows } = await command("cost");
  expect(rows.map(({ runs }) => runs)).toEqual(clis.map(() => 3));
});
