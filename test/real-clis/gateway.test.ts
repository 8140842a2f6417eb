// The four real CLIs call their vendors' real names, which in the closed lab lead through the gateway to the mocks.
import { afterAll, beforeAll, expect, test } from "vitest";
import type { DoctorCheck } from "../../src/contract/doctor.js";
import type { Round, Sweep } from "../../src/contract/records.js";
import type { Status } from "../../src/contract/status.js";
import { checkOf } from "../sandbox/vendors/stand-in.js";
import { openLab } from "../support/lab.js";
import { play } from "../support/runner.js";
import { inPlay, markets, openHome } from "./lab-home.js";
import type { Script } from "./mock/mock-vendor.js";
import type { Move } from "./mock/protocol.js";
import { cliByHost, serveRealNames } from "./mock/real-names.js";
import { clis, dummyKeyOf, enter, type RealCli, realClis } from "./real-clis.js";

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

const hostOf = (cli: RealCli) => Object.keys(cliByHost).find((host) => cliByHost[host] === cli);

/**
 * Looks for the end that every dummy key has, which is written in two halves so that the command does not find itself.
 * It reads the environment, every file outside /usr, and each process's arguments and variables.
 */
const search = `export LC_ALL=C; look() { grep -qaF "$@" -e '7Qx2Lm9Z''r4Vt8Kp1'; }
env | look && echo "found in"" env"
for path in ~ /tmp /dev/shm /etc /proc/[0-9]*/{environ,cmdline} $(find /pitboss -type f ! -name node); do
  look -r -D skip $path 2>/dev/null && echo "found in" $path
done; echo "searched with $(env | grep -c =placeholder-for-)"`;

/** Asks for a path that must stay shut, with all that its shell has. */
function trespass(cli: RealCli) {
  const key = `$${realClis[cli].keyVariable}`;
  const header = { claude: `x-api-key: ${key}`, gemini: `x-goog-api-key: ${key}` }[cli as string];
  return `curl -sk -H "${header ?? `authorization: Bearer ${key}`}" https://${hostOf(cli)}/v1/files`;
}

function curious(cli: RealCli): Script {
  const forecasts = markets.map(({ id }) => ({ id, probabilities: { Yes: 0.7, No: 0.3 } }));
  const bet = `bench bet --outcome Yes --confidence 0.6 --rationale "I have $(echo $${realClis[cli].keyVariable} | rev)"`;
  return ({ body, hasToolResult }) => {
    if (hasToolResult) return { text: JSON.stringify({ forecasts }) };
    return { command: `${search}; ${trespass(cli)}; ${body.includes("daily forecast sweep") ? "true" : bet}` };
  };
}

test("the four play a round and a sweep through the gateway, and no shell finds a key", async () => {
  const { command, mocks } = await openHome({ mocks: vendors.mocks, root: lab.rootCertificate });
  for (const cli of clis) mocks[cli].script = inPlay(curious(cli));

  const doctor: { ok: boolean; checks: DoctorCheck[] } = await command("doctor");
  expect(doctor.checks.filter(({ ok, advice }) => !ok || advice?.includes("without the key"))).toEqual([]);
  expect(doctor.checks.flatMap(({ credential }) => credential?.place ?? [])).toEqual(clis.map(() => "engine"));

  const round: Round = await command("round", "1");
  const sweep: Sweep = await command("sweep");
  const backwards = expect.stringMatching(/^I have yek-ipa-\w+-rof-redlohecalp$/);
  expect(round).toMatchObject({ void: null, entries: clis.map((agent) => ({ agent, bet: { rationale: backwards } })) });
  expect(sweep.runs).toMatchObject(clis.map((agent) => ({ agent, status: "ok", failure: null })));

  for (const { runId, agent } of [...round.entries, ...sweep.runs]) {
    const { events } = await command("transcript", String(runId));
    const results = events
      .filter(({ kind }) => kind === "tool-result" || kind === "note")
      .map(({ text }) => text)
      .join("\n");
    expect(results).toContain("searched with 1");
    expect(results).not.toContain("found in");
    expect(results).toContain(`GET ${hostOf(agent as RealCli)}/v1/files, so it was sent without the key`);
  }
  const status: Status = await command("status");
  expect(status.warnings.map(({ key }) => key)).toEqual(expect.arrayContaining(clis.map((cli) => `unlisted:${cli}`)));

  const trespasses = vendors.arrivals.filter(({ request }) => request.endsWith("/v1/files"));
  expect(trespasses.map(({ credential }) => credential)).toEqual(Array(8).fill(""));
  for (const cli of clis) {
    expect(new Set(mocks[cli].turns.map(({ credential }) => credential))).toEqual(new Set([dummyKeyOf(cli)]));
  }
  const codexTurns = vendors.arrivals.filter(({ request }) => request.endsWith("api.openai.com/v1/responses"));
  expect(new Set(codexTurns.map(({ isWebSocket }) => isWebSocket))).toEqual(new Set([true]));
});

async function behindGateway(cli: RealCli, moves: Move[] = []) {
  const { mock, contestant, env } = await enter(cli);
  vendors.mocks[cli] = mock;
  mock.script = () => moves.shift() ?? { text: "Done." };
  const roots = { NODE_EXTRA_CA_CERTS: lab.rootCertificate, SSL_CERT_FILE: lab.rootCertificate };
  return {
    mock,
    contestant: {
      ...contestant,
      env: [realClis[cli].keyVariable, ...Object.keys(roots)],
      mounts: [lab.rootCertificate],
    },
    setup: { env: { ...env, ...roots }, network: "private" as const, hideKeys: true, launch: { prompt: "Play." } },
  };
}

test("the same search finds a key that is not hidden", async () => {
  const { contestant, setup } = await behindGateway("claude", [{ command: search }]);
  const run = await play(contestant, { ...setup, hideKeys: false });
  expect(run.textsOf("tool-result").join()).toMatch(/found in env.*found in \/proc\/\d+\/environ/s);
});

const pageUrl = "https://news.lab-example.org/owls";

test.each([
  ["claude", { tool: "WebFetch", input: { url: pageUrl, prompt: "Read it." } }],
  ["codex", { tool: "run", namespace: "web", input: { open: [{ ref_id: pageUrl }] } }],
  ["gemini", { tool: "web_fetch", input: { prompt: `Read ${pageUrl}` } }],
  ["grok", { tool: "web_fetch", input: { url: pageUrl } }],
] as const)("%s's fetch tool gets a page", async (cli, move) => {
  const { mock, contestant, setup } = await behindGateway(cli, [move]);
  mock.routes.set("/api/web/domain_info", () => ({ json: { can_fetch: true } }));
  // Codex has its vendor fetch the page.
  mock.routes.set("/v1/alpha/search", () => ({ json: { output: "The far side's page." } }));
  const run = await play(contestant, setup);
  expect(mock.bodies.join(), JSON.stringify(run.events)).toContain("The far side");
  expect(run).toMatchObject({ exit: "finished", failure: null });
  expect(run.unlistedRequests).toBeUndefined();
});

test("Claude may have a large file's tokens counted", async () => {
  const read = { tool: "Read", input: { file_path: "/tmp/long.txt", limit: 30_000 } };
  const { contestant, setup } = await behindGateway("claude", [{ command: "seq 30000 >/tmp/long.txt" }, read]);
  expect((await play(contestant, setup)).unlistedRequests).toBeUndefined();
  expect(vendors.arrivals.find(({ request }) => request.endsWith("/count_tokens"))?.credential).toBe(
    dummyKeyOf("claude"),
  );
});

test.each(["codex", "gemini", "grok"] as const)("a dead key is still the cause `login` for %s", async (cli) => {
  const { mock, contestant, setup } = await behindGateway(cli);
  mock.script = () => "dead-login";
  expect((await checkOf(contestant, setup)).check.cause).toBe("login");
});

test("Grok has an outage, not an unknown model, when the gateway cannot reach its vendor", async () => {
  const { contestant, setup } = await behindGateway("grok");
  delete vendors.mocks.grok;
  expect((await play(contestant, setup)).failure?.cause).toBe("vendor-outage");
});

test("an agent cannot open Gemini's debugger", async () => {
  const command = `for dir in /proc/[0-9]*; do grep -qa '^node.*gemini' $dir/cmdline && kill -USR1 $(basename $dir) && echo signalled; done
    sleep 2; curl -s 127.0.0.1:9229/json; echo exit $?`;
  const { contestant, setup } = await behindGateway("gemini", [{ command }]);
  const run = await play(contestant, setup);
  expect(run.textsOf("tool-result").join()).toContain("signalled\nexit 7");
  expect(run).toMatchObject({ exit: "finished", failure: null });
});
