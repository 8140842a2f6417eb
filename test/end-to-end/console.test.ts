import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { hourMs, isoOf } from "../../src/contract/units.js";
import { pitboss, pitbossProgram } from "../support/pitboss.js";
import { processesWith, until } from "../support/processes.js";
import { scratchDir } from "../support/scratch.js";
import { Tmux } from "../support/tmux.js";

/** It talks, waits for a cue from the test, and bets. */
const agentScript = `
echo "the needle is here"
n=0; while [ $n -lt 60 ]; do n=$((n + 1)); echo "hay $n"; done
until [ -e "$1/bet" ]; do
  if [ -e "$1/flood" ]; then head -c 3000 /dev/urandom | od -An -tx8 -w64; fi
  sleep 0.1
done
bench bet --outcome Owls --confidence 0.7 --rationale 'They fly.'
`;

/** A paused home on the real clock, with two agents and one market. */
async function aHome() {
  const dir = scratchDir();
  const [home, cues] = [join(dir, "home"), join(dir, "cues")];
  for (const folder of [home, cues]) mkdirSync(folder);
  writeFileSync(join(cues, "agent.sh"), agentScript);
  const inHours = (hours: number) => isoOf(Date.now() + hours * hourMs);
  const times = { opens_at: inHours(-1), closes_at: inHours(24), resolves_at: inHours(25) };
  const market = {
    id: "7",
    category: "sports",
    question: "Owls vs. Foxes",
    outcomes: ["Owls", "Foxes"],
    prices: [0.62, 0.38],
  };
  writeFileSync(join(home, "markets.jsonl"), `${JSON.stringify({ ...market, ...times, winner: "Owls" })}\n`);
  const contestant = (key: string) =>
    `[contestants.${key}]\ncli = "command"\ncommand = ["/bin/sh", "${cues}/agent.sh", "${cues}"]\nmounts = ["${cues}"]\n`;
  const venue = '[venue]\nkind = "replay"\nfile = "markets.jsonl"\n';
  writeFileSync(
    join(home, "pitboss.toml"),
    ['seasons = ["2020-01-01"]', 'sandbox.network = "shared"', venue, contestant("ada"), contestant("bo")].join("\n"),
  );

  const command = (...args: string[]) => pitboss([...args, "--home", home]);
  const cue = (name: string) => writeFileSync(join(cues, name), "");
  expect((await command("pause")).exitCode).toBe(0);
  onTestFinished(async () => {
    cue("bet");
    await command("stop");
  });

  async function attach(...flags: string[]) {
    const terminalDir = scratchDir();
    const terminal = await Tmux.open(terminalDir, 100, 30);
    onTestFinished(() => terminal.hangUp());
    await terminal.run(
      `sh -c 'echo $$ >~/pid; exec "$@"' - node '${pitbossProgram}' --home '${home}' ${flags.join(" ")}`,
    );
    await terminal.sees("Season 1");
    return { terminal, pid: Number(readFileSync(join(terminalDir, "pid"), "utf8")) };
  }

  const firstRound = async () => JSON.parse(String((await command("rounds", "1", "--json")).stdout));
  return { command, cue, attach, firstRound };
}

async function startRound(terminal: Tmux) {
  await terminal.press("5");
  await terminal.sees("Owls vs. Foxes yes");
  await terminal.press("r");
  await terminal.sees("enter start it");
  await terminal.press("Enter");
  await terminal.sees("Round 1 has started");
  await terminal.press("1");
  await terminal.sees(/hay 60.*hay 60/);
}

function hasEnded(pid: number) {
  return !processesWith(pitbossProgram).some((each) => each.pid === pid);
}

test("an operator watches a round, zooms, searches, resizes, hangs up, attaches again, voids it and leaves", async () => {
  const { attach, command, firstRound } = await aHome();
  const first = await attach();
  await startRound(first.terminal);
  await first.terminal.sees(/#1 Owls vs. Foxes .* [45]:\d\d left/);

  await first.terminal.press("Enter");
  await first.terminal.sees("following");
  await first.terminal.type("/NEEDLE");
  await first.terminal.press("Enter");
  await first.terminal.sees(/the needle is here.*hay 1\n.*match 1\/1/s);

  await first.terminal.press("1");
  await first.terminal.resize(60, 15);
  await first.terminal.sees("This window is 60×15");
  await first.terminal.resize(160, 45);
  const resized = await first.terminal.sees(/hay 60.*hay 60/);
  expect(resized.split("\n").find((line) => line.includes("hay 60"))).toHaveLength(160);
  expect(resized.split("\n")[44]).toContain("q leave");

  await first.terminal.hangUp();
  await until(() => hasEnded(first.pid));
  const { terminal } = await attach();
  await terminal.sees(/hay 60.*hay 60/);

  await terminal.press("v");
  await terminal.sees("Its agents stop at once");
  await terminal.paste("the book was wrong\n");
  await terminal.sees("Reason the book was wrong");
  expect((await firstRound()).state).toBe("running");
  await terminal.press("Enter");
  await terminal.sees("Round 1 is void.");
  expect((await firstRound()).void).toMatchObject({ cause: "operator", reason: "the book was wrong" });

  await terminal.press("q");
  await terminal.sees("The engine keeps running.");
  expect(await terminal.ask("#{alternate_on} #{cursor_flag}")).toBe("0 1");
  expect(JSON.parse(String((await command("status", "--json")).stdout)).engine).toBe("running");
});

test("neither a killed console nor a terminal that stops reading touches a run, and both can be watched from a third", async () => {
  const { attach, cue, firstRound } = await aHome();
  const stalled = await attach();
  await startRound(stalled.terminal);
  const [killed, watcher] = await Promise.all([attach(), attach("--read-only")]);
  expect(await watcher.terminal.sees(/hay 60.*hay 60/)).not.toContain("v void");

  const server = Number(await stalled.terminal.ask("#{pid}"));
  process.kill(server, "SIGSTOP");
  try {
    process.kill(killed.pid, "SIGKILL");
    cue("flood");
    // Each of these screens is a few kB, and all of them are far more than a terminal buffers.
    const screens = new Set<string>();
    await watcher.terminal.sees((screen) => screens.add(screen).size > 25);
    cue("bet");
    await watcher.terminal.sees(/BET Owls.*BET Owls/);
  } finally {
    process.kill(server, "SIGCONT");
  }
  await stalled.terminal.press("2");
  await stalled.terminal.sees(/Ada Owls 62¢ → .* pays 161.29/);
  expect((await firstRound()).entries).toMatchObject([{ exitReason: "bet" }, { exitReason: "bet" }]);
});

test("when the engine goes away the console says so, and goes on when it is back", async () => {
  const { attach, command } = await aHome();
  const { terminal } = await attach();
  await command("stop");
  await terminal.sees("ENGINE AWAY");

  await attach();
  await terminal.sees((screen) => !screen.includes("ENGINE AWAY"));
  await startRound(terminal);
});
