// The real console, watching three rounds of four agents.
import { runConsole } from "../../src/ui/run-console.js";
import { FakeEngine } from "../../test/ui/fake-engine.js";
import { aLiveRound, aStatus } from "../../test/ui/records.js";
import { stream } from "./load.js";

const engine = new FakeEngine();
engine.status = aStatus({ clockSkips: false });
const left = runConsole({
  operations: engine.operations,
  readOnly: false,
  banner: null,
  leaving: "keeps-running",
  sinceMs: 0,
});

const plays = [1, 2, 3].map((id) => ({ ...aLiveRound(id), elapsedMs: 0, allowanceMs: 3_600_000 }));
const runs = plays.flatMap((play) => play.runs);
const startMs = performance.now();
engine.play(...plays);
stream((pane, text) => engine.say(runs[pane]?.runId ?? 0, text, "text", performance.now() - startMs));
await left;
process.exit();
