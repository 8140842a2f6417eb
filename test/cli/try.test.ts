import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/engine/base/installation.js";
import { pitboss, pitbossProgram } from "../support/pitboss.js";
import { scratchDir } from "../support/scratch.js";
import { LoopbackServer } from "../support/servers/loopback-server.js";
import { Tmux } from "../support/tmux.js";
import { replayHome, terminalControls } from "./replay-home.js";

test("try streams one run, explains each miss, exits 0 only for a whole answer, and makes no store", async () => {
  const { home, run } = replayHome();
  const bet = await run("try", "mine");
  expect(bet).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Bet: Owls 6\d¢ · 70% sure/),
    stderr: expect.stringContaining("thinking"),
  });
  expect(bet.stdout + bet.stderr).not.toMatch(terminalControls);
  expect(await run("try", "mine", "--sweep")).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining("Missed 2: not answered (Owls or Foxes for best film?)\n1 of 2 markets forecast"),
  });
  expect((await run("try", "nobody")).stderr).toContain("Choose one of: mine, ");
  expect(existsSync(home.storeFile)).toBe(false);
});

test("with no market to be had it plays on samples, and a crash is told from no bet", async () => {
  const home = scratchDir();
  const agent = (exitCode: number) =>
    `{ cli = "command", command = ["sh", "-c", "cat $BENCH_TASK; exit ${exitCode}"] }`;
  writeFileSync(
    join(home, "pitboss.toml"),
    `venue.url = "http://127.0.0.1:1"\nsandbox.network = "shared"\ncontestants = { a = ${agent(3)}, b = ${agent(0)} }`,
  );
  const [crashed, declined] = await Promise.all(["a", "b"].map((key) => pitboss(["try", key, "--home", home])));
  expect([crashed.exitCode, declined.exitCode]).toEqual([1, 1]);
  expect(crashed.stdout).toContain("No bet (forfeit: crashed with exit 3)");
  expect(declined.stdout).toContain("No bet (forfeit: chose not to bet)");
  expect(crashed.stderr).toContain("So these are sample markets");
  const task = JSON.parse(/\{"kind".*/.exec(crashed.stderr)[0]);
  expect({ ...task, markets: task.markets.map(Object.keys) }).toEqual({
    kind: "round",
    seconds: 300,
    markets: [["id", "question", "outcomes", "prices", "closes"]],
  });
});

test("--shell gives a terminal in the sandbox, where Ctrl-C ends a command and not the shell", async () => {
  const { home } = replayHome();
  const terminal = await Tmux.open(scratchDir(), 100, 30);
  onTestFinished(() => terminal.hangUp());
  await terminal.run(`node ${pitbossProgram} try mine --shell --home ${home.dir}; echo "left with $?"`);
  await terminal.sees("sandbox:~/work$");
  await terminal.run("echo asleep $((1 + 1)); sleep 500");
  await terminal.sees("asleep 2");
  await terminal.press("C-c");
  await terminal.run(`echo $USER $(stty size) $(ls ${home.dir} 2>/dev/null | wc -l); sh ~/agent.sh | grep placed`);
  await terminal.sees(/agent 30 100 0\n.*"placed": true/s);
  await terminal.run("exit");
  await terminal.sees("left with 0");
});

test("the example agent bets and forecasts through an OpenAI-compatible server, and its tokens are priced", async () => {
  const forecasts = ["1", "2"].map((id) => ({
    id,
    probabilities: { owls: 20, foxes: 80 },
    why: "--Foxes are rested.",
  }));
  const server = await new LoopbackServer(() => ({
    json: {
      choices: [{ message: { content: `<think>{Hmm}</think>\n\`\`\`json\n${JSON.stringify({ forecasts })}\n\`\`\`` } }],
      usage: { prompt_tokens: 100_000, completion_tokens: 10_000, prompt_tokens_details: { cached_tokens: 50_000 } },
    },
  })).start();
  onTestFinished(() => server.stop());
  const { home, json } = replayHome();
  const example = packagePath("examples/openai-agent.mjs");
  writeFileSync(home.secretsFile, `OPENAI_BASE_URL=${server.url}/v1\nOPENAI_API_KEY=dummy-key-for-tests`);
  appendFileSync(
    home.configFile,
    `[contestants.example]
    cli = "command"
    command = ["node", "${example}"]
    mounts = ["${example}"]
    env = ["OPENAI_BASE_URL", "OPENAI_API_KEY"]
    model = "small-1"
    price = { input = 10, cached_input = 2, output = 40 }`,
  );
  expect(await json("try", "example")).toMatchObject({
    ok: true,
    run: {
      bet: { outcome: "Foxes", confidence: 0.8, rationale: "--Foxes are rested." },
      usage: { costUsd: 0.5 + 0.1 + 0.4 },
    },
  });
  expect(await json("try", "example", "--sweep")).toMatchObject({ ok: true, misses: [] });
  expect(server.requests[0]).toMatchObject({
    path: "/v1/chat/completions",
    headers: { authorization: "Bearer dummy-key-for-tests" },
    body: { model: "small-1" },
  });
  server.fail("/", { status: 503, raw: "Busy" });
  expect(await json("try", "example")).toMatchObject({ ok: false, run: { exitReason: "infra" } });
});
