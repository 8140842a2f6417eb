import { type GatedRun, type Launch, type RunEnding, unknownUsage } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import { serveBench } from "../bench/server.js";
import { type Breach, breaches } from "../bounds.js";
import type { ProcessTree, TreeEnd } from "../process-tree.js";
import type { StreamReader } from "../program.js";
import type { Redactor } from "../redaction/redactor.js";
import { LineReader } from "./line-reader.js";
import { Transcript } from "./transcript.js";

const inspectEveryMs = 100;
const lingerMs = 3 * secondMs;

/** Looks after a tree from the gate to its death. */
export async function supervise(
  tree: ProcessTree,
  reader: StreamReader,
  launch: Launch,
  redactor: Redactor,
): Promise<GatedRun> {
  const transcript = new Transcript(launch, redactor);
  let endedByBound = false;
  let linger: NodeJS.Timeout | undefined;

  const onBreach = (breach: Breach): void => {
    transcript.note(breach);
    if (!breaches[breach].ends) return;
    endedByBound = true;
    tree.kill();
  };
  const inspect = (): void => tree.inspect().forEach(onBreach);
  const readLines = (stream: "stdout" | "stderr"): LineReader =>
    new LineReader(
      tree[stream],
      (line) => {
        transcript.add(reader[stream](line));
        transcript.nameModel(reader.model());
        if (reader.hasResult()) linger ??= setTimeout(tree.kill, lingerMs);
      },
      onBreach,
    );

  const streams = [readLines("stdout"), readLines("stderr")];
  const bench = launch.bench && (await serveBench(tree.benchSocket, launch.bench, redactor, onBreach));
  const inspections = setInterval(inspect, inspectEveryMs);
  launch.signal.addEventListener("abort", tree.kill);
  if (launch.signal.aborted) tree.kill();

  const finish = async (end: TreeEnd): Promise<RunEnding> => {
    clearInterval(inspections);
    launch.signal.removeEventListener("abort", tree.kill);
    await Promise.all([bench?.close(), ...streams.map((stream) => stream.drain(end.stopped))]);
    clearTimeout(linger);
    inspect();
    const { events, ending } = reader.end(end, tree.keptDir);
    transcript.add(events);
    transcript.nameModel(ending.reportedModel);
    return transcript.cleaned({ ...ending, ...endingOverrides(end, endedByBound) });
  };
  return { start: tree.start, ending: tree.dead.then(finish).catch(engineFault).finally(tree.release) };
}

/** Whoever takes the events threw, and an ending never rejects. */
function engineFault(error: unknown): RunEnding {
  const unknown = { reportedModel: null, modelSwitched: false, cliVersion: null, usage: unknownUsage };
  return { exit: "crashed", exitCode: null, failure: failureOf(error, "engine"), answer: "", ...unknown };
}

/** What a reader cannot know from the output. */
function endingOverrides({ killedBy }: TreeEnd, endedByBound: boolean): Partial<RunEnding> {
  if (endedByBound) return { exit: "crashed", failure: null };
  if (killedBy === null) return {};
  const detail = `The sandbox was killed from outside, by ${killedBy}.`;
  return { exit: "crashed", failure: { cause: "sandbox", detail, resetsAtMs: null } };
}
