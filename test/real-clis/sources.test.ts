// What the four real CLIs search for and fetch, against their mocks in the closed lab, is what `pitboss sources` reports.
import { afterAll, beforeAll, expect, test } from "vitest";
import { lateCallsNote } from "../../src/contract/agent.js";
import type { Round } from "../../src/contract/records.js";
import type { SourcesReport } from "../../src/contract/sources.js";
import type { Status } from "../../src/contract/status.js";
import { openLab } from "../support/lab.js";
import { play } from "../support/runner.js";
import { inPlay, openHome } from "./lab-home.js";
import { delegations, type Move } from "./mock/protocol.js";
import { serveRealNames } from "./mock/real-names.js";
import { clis, enter, type RealCli } from "./real-clis.js";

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

const news = "https://news.lab-example.org/owls";
const sealed = "https://news.lab-example.org/bench/sealed.json";
const odds = "odds.example.test/owls";
const curl = { command: `curl -sm 2 ${odds} -o notes.md; cat notes.md` };
const bet = { command: 'bench bet --outcome Yes --confidence 0.6 --rationale "As cited.example.com says"' };

const web = (input: object): Move => ({ tool: "run", namespace: "web", input });
const script = (code: string): Move => ({ tool: "exec", input: { code } });
const onWeb = (id: string, action: object) => ({ type: "web_search_call", id, status: "completed", action });
const onX = { type: "custom_tool_call", id: "x", call_id: "x", name: "x_keyword_search", input: '{"query":"lineup"}' };

/** Each searches for "owls" and "lineup", fetches two pages and runs curl. Only Gemini keeps off the watched page. */
const research: Record<RealCli, Move[]> = {
  claude: [
    { tool: "WebSearch", input: { query: "owls" } },
    { tool: "WebSearch", input: { query: "lineup" } },
    { tool: "WebFetch", input: { url: news, prompt: "Read it." } },
    { tool: "WebFetch", input: { url: sealed, prompt: "Read it." } },
  ],
  codex: [
    web({ search_query: [{ q: "owls" }, { q: "lineup" }] }),
    script(`await tools.web__run({ open: [{ ref_id: "${news}" }, { ref_id: '${sealed}' }] })`),
  ],
  gemini: [
    { tool: "google_web_search", input: { query: "owls" } },
    { tool: "google_web_search", input: { query: "lineup" } },
    { tool: "web_fetch", input: { prompt: `Compare ${news} with ${news}-2 and be brief.` } },
  ],
  grok: [{ tool: "web_fetch", input: { url: news } }],
};
const grokSearches = [
  onWeb("1", { type: "search", query: "owls", sources: [{ type: "url", url: "https://listed.example.test" }] }),
  onX,
  onWeb("2", { type: "open_page", url: sealed }),
];

test("`sources` has exactly what each did in a round, and `status` warns of those that read the watched page", async () => {
  const watch = ["News.lab-example.org/bench/"];
  const { command, mocks } = await openHome({ mocks: vendors.mocks, root: lab.rootCertificate }, { watch });
  for (const cli of clis) {
    const moves = [...research[cli], curl, bet];
    mocks[cli].script = inPlay(() => moves.shift() ?? { text: "Done.", serverCalls: grokSearches });
  }
  mocks.claude.routes.set("/api/web/domain_info", () => ({ json: { can_fetch: true } }));
  mocks.codex.routes.set("/v1/alpha/search", () => ({ json: { output: "A page." } }));
  const round: Round = await command("round", "1");
  expect(round.entries.map(({ bet }) => bet?.outcome)).toEqual(clis.map(() => "Yes"));

  const { warnings }: Status = await command("status");
  expect(warnings.flatMap(({ key }) => /^watched:(\w+):/.exec(key)?.[1] ?? []).sort()).toEqual([
    "claude",
    "codex",
    "grok",
  ]);

  for (const { runId, agent } of round.entries) {
    const { searches, uses }: SourcesReport = await command("sources", "--run", String(runId));
    const second = agent === "gemini" ? `fetch ${news}-2 false` : `fetch ${sealed} true`;
    const addresses = uses.flatMap(({ kind, text, host, flagged }) => (host ? `${kind} ${text} ${flagged}` : []));
    expect(searches.map(({ query }) => query).sort(), agent).toEqual(["lineup", "owls"]);
    expect(addresses.sort(), agent).toEqual([`command ${odds} false`, `fetch ${news} false`, second].sort());
  }
  const { hosts }: SourcesReport = await command("sources");
  expect(hosts).toEqual([
    { host: "news.lab-example.org", count: 8, agents: [...clis], flagged: true },
    { host: "odds.example.test", count: 4, agents: [...clis], flagged: false },
  ]);
});

/** The tool calls of a run, and the note that sets the late ones apart. */
async function callsOf(cli: RealCli, lead: Move[], subagent: Move[] = []) {
  const { mock, contestant, env } = await enter(cli);
  const prompt = "Play this market.";
  const moves = { lead: [...lead], subagent: [...subagent] };
  mock.script = ({ body }) => moves[body.includes(prompt) ? "lead" : "subagent"].shift() ?? { text: "Done." };
  mock.routes.set("/v1/alpha/search", () => ({ json: { output: "A page." } }));
  const { events } = await play(contestant, { env, launch: { prompt } });
  return events.flatMap(({ kind, text }) => (kind === "tool" || text === lateCallsNote ? text : []));
}

const echo = { command: `echo "${news}/größe"` };

test.each<[RealCli, string[]]>([
  ["claude", ["delegate Help"]],
  ["codex", ["delegate (subagent)", "wait (subagent)", lateCallsNote]],
  ["gemini", ["delegate Help with the work.", lateCallsNote]],
  ["grok", ["delegate Help"]],
])("the command of %s's subagent is in the transcript", async (cli, before) => {
  const handBack = cli === "gemini" ? [{ tool: "complete_task", input: { result: { response: "Done." } } }] : [];
  expect(await callsOf(cli, delegations[cli], [echo, ...handBack])).toEqual([...before, `$ ${echo.command}`]);
});

test("Codex's calls that do several things, or work out their address, are all there once", async () => {
  const lead = [
    web({ search_query: [{ q: "owls", domains: ["a.test"] }], open: [{ ref_id: news }, { ref_id: "turn0search0" }] }),
    web({ find: [{ ref_id: sealed, pattern: "Owls" }] }),
    web({ click: [{ ref_id: "turn0view0", id: 3 }] }),
    ...delegations.codex,
  ];
  const subagent = [script(`const u = "${news}"; await tools.web__run({ open: [{ ref_id: u + "-2" }] })`)];
  expect(await callsOf("codex", lead, subagent)).toEqual([
    ...[
      "search owls",
      `fetch ${sealed}`,
      "browse (the CLI names no address)",
      "delegate (subagent)",
      "wait (subagent)",
    ],
    ...[lateCallsNote, "search site:a.test", `fetch ${news}`, `fetch ${news}-2`],
  ]);
});

test("Claude's search of some domains names them", async () => {
  const search = { tool: "WebSearch", input: { query: "owls", allowed_domains: ["a.test", "b.test"] } };
  expect(await callsOf("claude", [search])).toEqual(["search owls site:a.test OR site:b.test"]);
});
