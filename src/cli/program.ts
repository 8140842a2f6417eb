import { Argument, Command, Option } from "commander";
import { costGroupings } from "../contract/money.js";
import { roundKinds } from "../contract/records.js";
import { version } from "../engine/host/basics.js";
import { note } from "../engine/host/process/stderr.js";
import { nearest } from "../text/nearest.js";
import {
  day,
  marketName,
  recordId,
  repeated,
  roundOrDay,
  runOrPath,
  sha256,
  someText,
  timeIn,
  wholeNumber,
} from "./arguments.js";
import { lazy } from "./lazy.js";

export function createProgram(): Command {
  const program = new Command("pitboss")
    .description(
      "Runs AgentpitBench. With no command it opens the console, and starts the engine if none is running and no service runs the home.",
    )
    .version(version, "--version")
    .option("--home <dir>", "where the benchmark is kept (default: $PITBOSS_HOME, or ~/.local/share/pitboss)", someText)
    .addOption(new Option("--read-only", "with no command: a console that offers no action and starts no engine"))
    .helpCommand(true)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text) => note(text.replace(/^error:/, "pitboss:").trimEnd()) })
    .showHelpAfterError("Add --help to see the usage.")
    .exitOverride();
  addEngineCommands(program.commandsGroup("The engine:"));
  addReports(program.commandsGroup("Reports:"));
  addActions(program.commandsGroup("Actions:"));
  addRecordCommands(program.commandsGroup("The record:"));
  for (const command of program.commands) command.option("--json", "print JSON");

  return program
    .allowExcessArguments()
    .hook("preAction", (_, command) => checkUsage(program, command))
    .action(lazy(() => import("./commands/console.js"))("openConsole"));
}

function addEngineCommands(program: Command): void {
  program
    .command("rehearse")
    .description("play the whole benchmark on replayed markets")
    .option("--markets <file>", "a replay file, with one market a line", someText)
    .option(
      "--days <n>",
      "stop play so many days after the first market, and settle what is open",
      wholeNumber(1, 36_500),
    )
    .option("--seed <n>", "the same seed plays the same way", wholeNumber(0, 2 ** 32 - 1))
    .option("--headless", "show progress and the standings, and no console")
    .option("--spend-quota", "let the configured vendors' CLIs play")
    .action(lazy(() => import("./commands/rehearse.js"))("rehearse"));
  program
    .command("init")
    .description("write a commented configuration, in pre-season and paused")
    .action(lazy(() => import("./commands/init.js"))("init"));
  program
    .command("doctor")
    .description("run the self-check, with a remedy for each failure")
    .option("--test-alert", "only send a test through [alerts].command")
    .action(lazy(() => import("./commands/doctor.js"))("doctor"));
  program
    .command("try")
    .description("run one contestant once in its sandbox, and record only its cost")
    .argument("<key>", "the contestant's key", someText)
    .option("--sweep", "have it forecast, instead of bet")
    .option("--shell", "open a shell in its sandbox instead")
    .action(lazy(() => import("./commands/try.js"))("tryContestant"));
  program
    .command("run")
    .description("run the engine in the foreground, with log lines")
    .option("--background", "start it in the background instead")
    .action(lazy(() => import("./commands/run.js"))("run"));
  program
    .command("stop")
    .description("stop the engine once live runs have ended")
    .action(lazy(() => import("./commands/stop.js"))("stop"));
  program
    .command("status")
    .description("what it is doing; exits 0 only if it runs with no open incident")
    .action(lazy(() => import("./commands/status.js"))("status"));
}

function addReports(program: Command): void {
  const report = lazy(() => import("./commands/reports.js"));
  const limit = new Option("--limit <n>", "show at most so many").argParser(wholeNumber(1, 100_000));
  const overviews = lazy(() => import("./commands/overviews.js"));
  program
    .command("digest")
    .description("what happened, and what needs you")
    .option("--since <time>", "such as 3d or a date (default: when you last left the console)", timeIn("past"))
    .action(overviews("digest"));
  program
    .command("cost")
    .description("what the contestants have cost, and this month's projection")
    .option("--since <date>", "only from that day on, or a span such as 7d", timeIn("past"))
    .addOption(new Option("--by <group>", "a row for each").choices(costGroupings).default("agent"))
    .action(overviews("cost"));
  program.command("metrics").description("figures in Prometheus's text format").action(overviews("metrics"));
  program
    .command("standings")
    .description("forecast scores, who beats whom, betting, tokens and cost; with a flag, an exploratory slice")
    .option("--season <n>", "only that season", wholeNumber(1, 1000))
    .option("--since <date>", "only play from that day on", day)
    .option("--category <name>", "only markets of that category", someText)
    .addOption(new Option("--pre-season", "only play before Season 1").conflicts("season"))
    .action(report("standings"));
  program
    .command("compare")
    .description("two contestants, on the markets that both forecast")
    .argument("<a>", "a contestant's key", someText)
    .argument("<b>", "another's", someText)
    .action(report("compare"));
  program
    .command("markets")
    .description("candidates in order, with the rules that each fails")
    .addOption(limit)
    .action(report("markets"));
  program
    .command("rounds")
    .description("betting rounds, or one in full")
    .argument("[id]", "a round's number", recordId)
    .option("--pending", "only rounds that are running or await their result")
    .addOption(limit)
    .action(report("rounds"));
  program
    .command("sweeps")
    .description("daily sweeps, or one with its forecasts")
    .argument("[date]", "a sweep's day", day)
    .addOption(limit)
    .action(report("sweeps"));
  program
    .command("transcript")
    .description("one run's prompt and output")
    .argument("<run>", "a run's number, from `rounds ID` or `sweeps DATE`", recordId)
    .option("--market <id>", "only the places that mention that market, with names for ids", marketName)
    .action(lazy(() => import("./commands/transcript.js"))("transcript"));
  program
    .command("market")
    .description("one market's whole story: its rules, prices, forecasts, bets and result")
    .argument("<id>", "a market's id or condition id", marketName)
    .action(lazy(() => import("./commands/market.js"))("market"));
  const indexed = lazy(() => import("./commands/search.js"));
  const agent = new Option("--agent <key>", "only that contestant's runs").argParser(someText);
  const since = new Option("--since <date>", "only play from that day on").argParser(day);
  program
    .command("search")
    .description("find words in questions, rationales and transcripts, newest first")
    .argument("<text...>", "the words, which are never read as a query's syntax")
    .addOption(agent)
    .addOption(since)
    .addOption(limit)
    .action(indexed("search"));
  program
    .command("sources")
    .description("what agents searched for and fetched, by host and by agent")
    .addOption(agent)
    .addOption(since)
    .option("--run <run>", "only that run, with each use", recordId)
    .option("--host <name>", "only that host, with each use; with no dot, any part of a name", someText)
    .addOption(limit)
    .action(indexed("sources"));
  program
    .command("log")
    .description("the end of the engine's log")
    .addOption(limit)
    .action(lazy(() => import("./commands/upkeep.js"))("log"));
  program.command("duels").description("duels, queued and played").action(report("duels"));
  program.command("incidents").description("what went wrong, and the fix").addOption(limit).action(report("incidents"));
  program.command("audit").description("who did what, and why").addOption(limit).action(report("audit"));
  program.command("rules").description("the rules in force and their changelog").action(report("rules"));
}

function addActions(program: Command): void {
  const act = lazy(() => import("./commands/actions.js"));
  const reason = new Option("--reason <text>", "why; it is published").argParser(someText).makeOptionMandatory();
  const market = new Argument("<market>", "a market's id or condition id").argParser(marketName);
  program
    .command("round")
    .description("play a betting round now")
    .addArgument(market)
    .addOption(new Option("--kind <kind>", "the kind of round").choices(roundKinds).default("regular"))
    .action(act("round"));
  program
    .command("sweep")
    .description("play today's sweep now")
    .option("--dry-run", "only list the markets of the next sweep, if it began now")
    .action(act("sweep"));
  program
    .command("duel")
    .description("set a contestant against its old model in the next sweep")
    .argument("<key>", "the contestant's key", someText)
    .requiredOption("--against <model>", "the old model's id", someText)
    .action(act("duel"));
  program.command("veto").description("rule a market out").addArgument(market).addOption(reason).action(act("veto"));
  program.command("unveto").description("lift a veto").addArgument(market).addOption(reason).action(act("unveto"));
  program
    .command("review")
    .description("runs that await your judgement, or the evidence on one")
    .argument("[run]", "a run's number", recordId)
    .option("--stand", "let that run stand, privately; `void` is the other way out")
    .hook("preAction", (command) => {
      if (command.opts().stand && command.args.length === 0) command.error("error: --stand needs a run's number");
    })
    .action(lazy(() => import("./commands/review.js"))("review"));
  const voiding = lazy(() => import("./commands/void.js"));
  addVoidCommand(program.command("void"))
    .description("void a round, a sweep or one of its markets, or excuse one agent's misses in a sweep")
    .action(voiding("voidPlay"));
  addVoidCommand(program.command("unvoid"))
    .description("reverse your own void or excuse; for a round, only one that had finished")
    .action(voiding("unvoidPlay"));
  program
    .command("withdraw")
    .description("take a transcript off the site for good; no score changes")
    .argument("<run>", "a run's number, or its transcript's path on the site", runOrPath)
    .addOption(reason)
    .action(act("withdraw"));
  program
    .command("settle")
    .description("look for results now, and again at recent ones, or at one market's of any age")
    .argument("[market]", "only this market, whose result may be of any age", marketName)
    .action(act("settle"));
  program
    .command("pause")
    .description("hold all scheduled play, but not settlement")
    .option("--until <time>", "resume by itself then: such as 12h, 08:00 or 2026-10-09T08:00, in UTC", timeIn("future"))
    .option("--reason <text>", "why; it is published", someText)
    .action(act("pause"));
  program.command("resume").description("let scheduled play go on").action(act("resume"));
  const upkeep = lazy(() => import("./commands/upkeep.js"));
  program
    .command("retry")
    .description("try at once whatever has been failing, without ending a pause")
    .action(upkeep("retry"));
  program
    .command("acknowledge")
    .description("set a warning aside until it changes, or list the warnings with their keys")
    .argument("[key]", "a warning's key", someText)
    .option("--undo", "let that warning need you again")
    .action(upkeep("acknowledge"));
  program.command("amend").description("put the configuration's rules in force").addOption(reason).action(act("amend"));
}

function addVoidCommand(command: Command): Command {
  return command
    .argument("<round-or-date>", "a round's number, or a sweep's day", roundOrDay)
    .option("--reason <text>", "why; it is published", someText)
    .option("--agent <key>", "in a sweep, only this agent's misses", someText)
    .addOption(new Option("--market <id>", "in a sweep, only this market").argParser(marketName).conflicts("agent"))
    .option("--dry-run", "only show what it would do")
    .hook("preAction", () => {
      const { reason, agent, market, dryRun } = command.opts();
      if (!reason && !dryRun) command.error("error: required option '--reason <text>' not specified");
      if ((agent ?? market) && typeof command.processedArgs[0] === "number") {
        command.error("error: --agent and --market are for a sweep. A round is void for everyone");
      }
    });
}

function addRecordCommands(program: Command): void {
  const backups = lazy(() => import("./commands/backup.js"));
  program
    .command("export")
    .description("write the public record's files, and the pages if [publish].pages is set")
    .option("--out <dir>", "the folder to write to (default: [publish].dir)", someText)
    .action(lazy(() => import("./commands/export.js"))("exportSite"));
  program
    .command("site")
    .description("write the site's pages from an export's files alone")
    .argument("<dir>", "an export's folder, which also gets the pages", someText)
    .option("--check", "write nothing, and fail if a page is not what the data gives")
    .action(lazy(() => import("./commands/site.js"))("site"));
  program
    .command("preview")
    .description("serve the site on 127.0.0.1, or a rehearsal's if there is no home")
    .option("--port <number>", "0 takes any free port (default: 8420)", wholeNumber(0, 65_535))
    .action(lazy(() => import("./commands/preview.js"))("preview"));
  program
    .command("verify")
    .description("check an export or one sealed file")
    .argument("<path-or-url>", "an export's folder or address, or a sealed file", someText)
    .option(
      "--sha256 <hex>",
      "a hash that you noted earlier: a sealed file's, or a ledger line's; it may be repeated",
      repeated(sha256),
    )
    .option("--root <pem>", "trust this timestamp root too; it may be repeated", repeated(someText))
    .option("--require-stamps", "fail on any forecast or bet that was not stamped before its market's close and result")
    .option("--since <date>", "with --require-stamps, only play from that day on", day)
    .option("--extends <older>", "check that nothing in this older export was changed or dropped", someText)
    .option(
      "--venue <name-or-file>",
      "check results against agentpit, polymarket, a replay file or a [venue] table",
      someText,
    )
    .hook("preAction", (command) => {
      const { since, requireStamps } = command.opts();
      if (since && !requireStamps) command.error("error: --since is for --require-stamps");
    })
    .action(lazy(() => import("./commands/verify.js"))("verifyPath"));
  program
    .command("backup")
    .description("copy the home, without secrets.env, into one file")
    .argument("<file>", "a new .tar.gz file", someText)
    .action(backups("backup"));
  program
    .command("restore")
    .description("unpack a backup into an empty home, as a paused copy that publishes nothing")
    .argument("[file]", "a file that `backup` wrote", someText)
    .option(
      "--take-over",
      "the original home is gone, so this one may publish; with no file, for a home restored earlier",
    )
    .option(
      "--catch-up <site>",
      "take over, with what was published after the backup, from the home's own export",
      someText,
    )
    .hook("preAction", (command) => {
      const { takeOver, catchUp } = command.opts();
      if (command.args.length === 0 && (catchUp || !takeOver)) command.error("error: missing required argument 'file'");
    })
    .action(backups("restore"));
}

/** Rejects an unknown command, which commander does not do once the program has a default action. */
function checkUsage(program: Command, chosen: Command): void {
  const [typed] = program.args;
  if (typed === undefined) return;
  if (chosen === program) {
    const names = program.commands.map((command) => command.name());
    program.error(`error: unknown command '${typed}' (the nearest is ${nearest(typed, names)})`);
  }
  if (program.opts().readOnly) program.error("error: --read-only is for the console, so it takes no command");
}
