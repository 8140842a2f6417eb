import { expect, test } from "vitest";
import type { AgentEvent, AgentEventKind } from "../../../src/contract/agent.js";
import type { Cli } from "../../../src/contract/contestant.js";
import type { RunRoute } from "../../../src/ui/pages/page.js";
import { reading, recordingsOf, replay } from "../../sandbox/vendors/recordings.js";
import { FakeEngine } from "../fake-engine.js";
import { attach } from "../operator.js";
import { aLiveRound, aStatus, aSweep, roster } from "../records.js";

type Said = [kind: AgentEventKind, text: string];

const fixtures = JSON.stringify({ games: Array.from({ length: 40 }, (_, id) => ({ id, home: `Team ${id}` })) });

async function watching(cli: Cli, events: AgentEvent[]) {
  const engine = new FakeEngine();
  engine.status = aStatus({ roster: roster.map((entry) => ({ ...entry, cli })) });
  const operator = await attach(engine);
  engine.play(aLiveRound(1));
  for (const { kind, text } of events) engine.say(10, text, kind);
  await operator.wait(100);
  return operator;
}

const eventsOf = (...said: Said[]) => said.map(([kind, text]) => ({ kind, text, offsetMs: 5000 }));

/** The rows of the first pane that have any text. */
function firstPane(screen: string) {
  return [...screen.matchAll(/^┃ (.*?) *┃/gm)].map(([, row]) => row).filter(Boolean);
}

async function opened(at: RunRoute["at"], transcripts: Record<number, Said[]>) {
  const engine = new FakeEngine();
  const sweep = aSweep();
  const result = { winner: "Foxes", payoutsMicros: [0, 1_000_000], resolvedAtMs: 0 };
  Object.assign(sweep.markets[0] ?? {}, { status: { state: "resolved", result } });
  engine.sweeps = [sweep];
  engine.supply({
    transcript: async ({ runId }) => ({
      prompt: "Forecast these.\n7 | Owls vs. Foxes\n8 | Will it snow?",
      events: eventsOf(...(transcripts[runId] ?? [])),
    }),
  });
  const operator = await attach(engine);
  operator.session.open({ name: "run", runId: 9000, play: { date: sweep.date }, at });
  await operator.wait(100);
  return operator;
}

/** The text in inverse video and the colour of a warning. */
const current = (styled: string) =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: styles are escape sequences
  styled.split("\n").find((row) => /\x1b\[7m\x1b\[38;5;136m/.test(row)) ?? "";

test.each(["claude", "codex", "gemini", "grok"] as const)(
  "no recorded run of %s fills a pane with noise",
  async (cli) => {
    const operator = await watching(cli, replay(cli, "success").events);
    const rows = firstPane(operator.screen());
    const said = rows.indexOf("  Bet placed on Yes.");
    expect(rows.slice(0, said).join("\n")).toMatch(/^▸ \$ bench bet --outcome Yes(\n {2}.*){1,2} {2}\d\d B$/);
    expect(rows.slice(said + 1).join("\n")).toMatch(/^(» .*)?$/);

    const all = Object.keys(recordingsOf(cli)).flatMap((name) => replay(cli, name).events);
    const noisy = await watching(cli, all);
    expect(firstPane(noisy.screen()).filter((row) => row?.startsWith("»")).length).toBeLessThan(2);
  },
);

test("Antigravity's call and its JSON are one line", async () => {
  const tool_info = { parameters: { CommandLine: "curl https://www.espn.com/x" }, output: fixtures };
  const step_update = { step_index: 1, step_type: "tool", tool_name: "run_command", state: "DONE", tool_info };
  const operator = await watching("agy", reading("agy").stdout({ event: "step_update", step_update }).end(null).events);
  expect(firstPane(operator.screen())).toEqual(["▸ $ curl espn.com/x  1.07 kB"]);
});

test("a pane keeps words, errors and retries, and gives each result to its call", async () => {
  const operator = await watching(
    "codex",
    eventsOf(
      ["stderr", "a banner"],
      ["tool", "search owls"],
      ["tool", "$ ls"],
      ["tool", "$ false"],
      ["tool-result", "notes.txt"],
      ["tool-result", "Exit code 1\nno luck"],
      ["retry", "HTTP 500 (1)"],
      ["text", '```json\n{\n  "forecasts": [\n    {"id": "7"},'],
      ["text", '    {"id": "8"}\n  ]\n}\n```\n"Done," I say.'],
      ["stderr", "more noise"],
    ),
  );
  expect(firstPane(operator.screen())).toEqual([
    "▸ search owls",
    "▸ $ ls → notes.txt  9 B",
    "▸ $ false  failed",
    "↻ HTTP 500 (1)",
    "{ the answer: 2 forecasts  8 lines",
    '  "Done," I say.',
    "» more noise  10 B",
  ]);
});

test("a command contestant's stderr has up to half of its pane", async () => {
  const steps = Array.from({ length: 9 }, (_, step): Said => ["stderr", `step ${step}`]);
  const operator = await watching("command", eventsOf(["text", "Hello."], ...steps));
  expect(firstPane(operator.screen())).toEqual(["  Hello.", "» step 5", "» step 6", "» step 7", "» step 8"]);
});

test("a zoomed run opens one call or all, a search opens what it finds, and a copy has everything", async () => {
  const calls = ["first", "second"].flatMap((name): Said[] => [
    ["tool", `fetch ${name}`],
    ["tool-result", `top\nthe ${name} page`],
  ]);
  const operator = await watching("claude", eventsOf(...calls));
  const pages = () => operator.screen().match(/\w+(?= page)/g) ?? [];
  await operator.press("enter");
  expect(pages()).toEqual([]);
  await operator.press("enter");
  expect(pages()).toEqual(["second"]);
  await operator.press("enter", "[", "enter");
  expect(pages()).toEqual(["first"]);
  await operator.press("Z");
  expect(pages()).toEqual(["first", "second"]);
  await operator.press("Z", "y");
  expect(pages()).toEqual([]);
  expect(operator.host.copy).toHaveBeenCalledWith(expect.stringMatching(/the first page\n.*fetch second\n.*top\n/));

  await operator.press("/", ..."page", "enter");
  expect(pages()).toEqual(["first"]);
  await operator.press("n");
  expect(pages()).toEqual(["second"]);
  expect(operator.reads()).toContain("match 2/2");
});

test("a miss opens at the reasoning on its market, and leads to the other mentions and to the rivals'", async () => {
  const filler = Array.from({ length: 30 }, (_, step): Said => ["thought", `Step ${step} is about snow.`]);
  const answer: Said = ["text", 'So: {"forecasts":[{"id":"7","probabilities":{"Owls":0.7}},{"id":"8"}]} Bye.'];
  const operator = await opened(
    { marketId: "7" },
    {
      9000: [
        ["tool", "fetch fixtures"],
        ["tool-result", `${"other games\n".repeat(50)}Foxes have a full squad`],
        ...filler,
        ["thought", "The Owls look rested."],
        ...filler,
        answer,
      ],
      9001: [...filler, answer],
    },
  );
  expect(operator.reads()).toContain("Owls vs. Foxes\n Foxes: it said 30%, the crowd 40% · resolved: Foxes");
  expect(current(operator.styled())).toContain("look rested");
  await operator.press("n");
  expect(operator.reads()).toContain(
    "= Owls vs. Foxes → Owls 70% · Foxes 30%\n 0:05 = Will it snow? → Yes 25% · No 75%",
  );
  expect(current(operator.styled())).toContain("70%");
  await operator.press("n");
  expect(current(operator.styled())).toContain("have a full squad");

  await operator.press("right");
  expect(operator.reads()).toContain("Only the answer mentions this market.");
  expect(operator.reads()).toContain("Will it snow? → missed: adds up to 1.4");
  await operator.press("m");
  expect(operator.session.view.route).toEqual({ name: "market", conditionId: aSweep().markets[0]?.market.conditionId });
});

test("a search's hit opens at its event, unfolded, under a folded prompt", async () => {
  const said: Said[] = [
    ["text", "An injury, maybe."],
    ["tool", "fetch news"],
    ["tool-result", "No injury here\nÖzil has an INJURY, bad for the keeper"],
  ];
  const operator = await opened({ eventIndex: 2, term: "injury ozil" }, { 9000: said });
  expect(current(operator.styled())).toMatch(/mÖzil.*mINJURY.*for the keeper/);
  expect(operator.reads()).toContain("prompt│ Forecast these. 3 lines\n");
});
