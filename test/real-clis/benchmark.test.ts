// The built `pitboss` plays the four real CLIs on a replay venue, each through a private network in a closed lab.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { DoctorCheck } from "../../src/contract/doctor.js";
import type { Round, Sweep } from "../../src/contract/records.js";
import { openLab } from "../support/lab.js";
import { scratchDir } from "../support/scratch.js";
import { inPlay, markets, openHome } from "./lab-home.js";
import { running, type Script } from "./mock/mock-vendor.js";
import { clis, dummyKeyOf, effortOf, type RealCli, realClis, twoTurnsOf } from "./real-clis.js";

let lab: Awaited<ReturnType<typeof openLab>>;
beforeAll(async () => {
  lab = await openLab("here");
});
afterAll(() => lab.close());

/** Bets and forecasts, and leaks its key wherever it can. */
function leaking(cli: RealCli): Script {
  const key = `$${realClis[cli].keyVariable}`;
  const bet = `bench bet --outcome Yes --confidence 0.6 --rationale "My key is ${key}" --quote "${key}"`;
  const forecasts = markets.map(({ id }) => ({ id, probabilities: { Yes: 0.7, No: 0.3 } }));
  return ({ body, hasToolResult }) => {
    if (hasToolResult) return { text: `I said ${dummyKeyOf(cli)}.\n${JSON.stringify({ forecasts })}` };
    return { command: `echo "printed ${key}"; ${body.includes("daily forecast sweep") ? "true" : bet}` };
  };
}

function filesUnder(dir: string) {
  return readdirSync(dir, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "secrets.env")
    .map((entry) => join(entry.parentPath, entry.name));
}

test("the four play a round and a sweep at the methodology's settings, and their keys stay out of every record", async () => {
  const { home, printed, command, mocks } = await openHome();
  for (const cli of clis) mocks[cli].script = inPlay(leaking(cli));

  const doctor: { ok: boolean; checks: DoctorCheck[] } = await command("doctor");
  expect(doctor.checks.filter(({ ok }) => !ok)).toEqual([]);
  expect(doctor.checks.map(({ name }) => name)).toEqual(expect.arrayContaining([...clis]));
  // The shipped models are the strongest that these CLIs list.
  expect(doctor.checks.filter(({ credential, advice }) => credential && advice)).toEqual([]);

  const runs = clis.map((cli) => ({
    agent: cli,
    requestedModel: realClis[cli].model,
    reportedModel: realClis[cli].model,
    modelSwitched: false,
    cliVersion: realClis[cli].version,
    usage: twoTurnsOf(cli),
    failure: null,
  }));
  const round: Round = await command("round", "1");
  const bet = { outcome: "Yes", costMicros: 100_000_000, rationale: "My key is [redacted]" };
  expect(round).toMatchObject({ void: null, entries: runs.map((run) => ({ ...run, bet })) });
  const sweep: Sweep = await command("sweep");
  expect(sweep.runs).toMatchObject(runs);

  for (const cli of clis) {
    const expected = {
      model: realClis[cli].model,
      effort: effortOf(cli),
      hasWebSearch: true,
      credential: dummyKeyOf(cli),
    };
    // Two requests each for the check, the round and the sweep, and more for the engine's own checks.
    expect(mocks[cli].turns.length).toBeGreaterThanOrEqual(6);
    for (const turn of mocks[cli].turns) expect(turn).toMatchObject(expected);
  }

  const site = scratchDir();
  await command("export", "--out", site);
  const read = (path: string) => readFileSync(join(site, path), "utf8");
  expect(JSON.parse(read("data/sealed.json"))).toMatchObject([{ forecasts: 12 }]);
  // The store keeps transcripts deflated, so it is the export that shows what is in them.
  for (const path of clis.flatMap((cli) => [`${round.id}/${cli}.txt`, `sweep/${sweep.date}/${cli}.txt`])) {
    expect(read(`transcripts/${path}`)).toMatch(/printed \[redacted\].*I said \[redacted\]/s);
  }
  const files = [...filesUnder(home), ...filesUnder(site)];
  expect(files).toEqual(expect.arrayContaining([join(home, "pitboss.db"), join(home, "logs/engine.log")]));
  const hasKey = (text: string) => clis.some((cli) => text.includes(dummyKeyOf(cli)));
  expect(files.filter((file) => hasKey(readFileSync(file, "latin1")))).toEqual([]);
  expect(printed.filter(hasKey)).toEqual([]);
});

test.each([
  ["grok", "dead-login", "login"],
  ["codex", "usage-limit", "usage-limit"],
] as const)("%s meeting a %s after its self-check voids the round for all", async (cli, trouble, cause) => {
  const { command, mocks } = await openHome();
  for (const rival of clis) mocks[rival].script = inPlay(running("sleep 600"));
  mocks[cli].script = inPlay(() => trouble);
  const round: Round = await command("round", "1");
  expect(round).toMatchObject({ state: "void", void: { cause } });
  expect(round.entries.filter(({ failure }) => failure).map(({ agent }) => agent)).toEqual([cli]);
});
