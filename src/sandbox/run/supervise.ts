import { type GatedRun, type Launch, lostEnding, type RunEnding } from "../../contract/agent.js";
import { failureOf } from "../../contract/failure.js";
import { secondMs } from "../../contract/units.js";
import { serveBench } from "../bench/server.js";
import { type Breach, breaches } from "../bounds.js";
import { pollFileExhaustions } from "../open-files.js";
import type { ProcessTree, TreeEnd } from "../process-tree.js";
import type { StreamReader } from "../program.js";
import type { Redactor } from "../redaction/redactor.js";
import { waitAtMost } from "../time-limit.js";
import { LineReader } from "./line-reader.js";
import { Transcript } from "./transcript.js";

const inspectEveryMs = 100;
/** A sample reads a file for each thread, so it is rarer. */
const sampleEveryMs = 500;
/** How long a CLI may keep running after it has given its result. */
const lingerMs = 3 * secondMs;
/** How long to wait for a killed tree. A process stuck in the kernel, as on a hung network mount, survives SIGKILL. */
const killWaitMs = 30 * secondMs;

const lostRequests = "The engine ran out of open files (EMFILE) during the run, so a request may have been lost.";

/** Reads a process tree's output, serves its `bench` and enforces its bounds, from the gate until it is dead. */
export async function supervise(
  tree: ProcessTree,
  reader: StreamReader,
  launch: Launch,
  redactor: Redactor,
): Promise<GatedRun> {
  const transcript = new Transcript(launch, redactor);
  const { kill: killTree, ended } = killWithLimit(tree);
  const exhaustionsAtStart = pollFileExhaustions();
  let endedByBound = false;
  let usedTheMost = false;
  let wasRefusedByNetwork = false;
  let samples: NodeJS.Timeout | undefined;
  let isKilled = false;
  let hasEnded = false;
  let linger: NodeJS.Timeout | undefined;

  const kill = (): void => {
    if (isKilled) return;
    isKilled = true;
    // What the run has used since the last sample goes with its processes, and may show that it caused a stall.
    if (samples && !hasEnded) sample();
    killTree();
  };
  const onBreach = (breach: Breach): void => {
    transcript.note(breach);
    usedTheMost ||= breach === "usedTheMost";
    if (!breaches[breach].ends || endedByBound) return;
    endedByBound = true;
    kill();
  };
  const onRefused = (breach: Breach): void => {
    wasRefusedByNetwork = true;
    onBreach(breach);
  };
  if (tree.gateway)
    tree.gateway.observer = {
      onBreach: onRefused,
      onUnlisted: (request) => transcript.noteUnlisted(request),
      onNoConnection: (message) => transcript.noteNoConnection(message),
    };
  if (tree.dnsRelay) tree.dnsRelay.onFlood = () => onRefused("lookupRate");
  const inspect = (): void => {
    pollFileExhaustions();
    tree.inspect().forEach(onBreach);
  };
  const sample = (): void => {
    if (tree.sample) launch.onSample?.(tree.sample());
  };
  const start = (): void => {
    if (hasEnded) return;
    tree.start();
    samples ??= setInterval(sample, sampleEveryMs);
  };
  const limitLinger = (): void => {
    if (reader.hasResult()) {
      linger ??= setTimeout(kill, lingerMs);
      return;
    }
    // A CLI can begin another turn after a result, and that turn has the rest of the clock.
    clearTimeout(linger);
    linger = undefined;
  };
  const readLines = (stream: "stdout" | "stderr"): LineReader =>
    new LineReader(
      tree[stream],
      (line) => {
        const events = reader[stream](line);
        transcript.add(events);
        transcript.nameModel(reader.model());
        if (reader.isLost?.()) kill();
        limitLinger();
        return transcript.reportToolCalls(events);
      },
      onBreach,
    );

  const streams = [readLines("stdout"), readLines("stderr")];
  const bench = launch.bench && (await serveBench(tree.benchSocket, launch.bench, onBreach));
  const inspections = setInterval(inspect, inspectEveryMs);
  launch.signal.addEventListener("abort", kill);
  if (launch.signal.aborted) kill();

  const finish = async (end: TreeEnd): Promise<RunEnding> => {
    hasEnded = true;
    clearInterval(inspections);
    clearInterval(samples);
    if (samples) sample();
    launch.signal.removeEventListener("abort", kill);
    await Promise.all([bench?.close(), ...streams.map((stream) => stream.drain(end.stopped))]);
    clearTimeout(linger);
    inspect();
    const { events, lateCalls, ending } = reader.end(end, tree.keptDir);
    await transcript.addLast(events, lateCalls);
    transcript.nameModel(ending.reportedModel);
    const mayHaveLostRequests = (bench || tree.gateway) && pollFileExhaustions() > exhaustionsAtStart;
    // A CLI takes a refusal by the gateway or the DNS relay for its vendor's failure, and an agent could so void any round.
    const reported = wasRefusedByNetwork ? null : ending.failure;
    const shortage = (usedTheMost ? null : tree.shortage?.()) ?? (mayHaveLostRequests ? lostRequests : null);
    const failure = shortage === null ? reported : failureOf(shortage, "sandbox");
    const overuse = (endedByBound || usedTheMost) && { usedTooMuch: true };
    return transcript.cleaned({ ...ending, failure, ...overuse, ...endingOverrides(end, endedByBound) });
  };
  return { start, ending: ended.then(finish).catch(engineFault).finally(tree.release), redact: redactor.redact };
}

/** `ended` settles when the tree is dead, or `killWaitMs` after a kill that it has survived. */
function killWithLimit(tree: ProcessTree): { kill: () => void; ended: Promise<TreeEnd> } {
  let onKill = (): void => {};
  const killed = new Promise<void>((resolve) => {
    onKill = resolve;
  });
  const hostFailure = `The sandbox was still running ${killWaitMs / secondMs} s after it was killed.`;
  const afterKill = killed.then(() => waitAtMost(killWaitMs, tree.dead));
  return {
    kill(): void {
      tree.kill();
      onKill();
    },
    ended: Promise.race([tree.dead, afterKill]).then((end) => end ?? { exitCode: null, stopped: true, hostFailure }),
  };
}

/** The ending of a run whose `onEvent` or `onModel` threw, since an ending must never reject. */
function engineFault(error: unknown): RunEnding {
  return { ...lostEnding(failureOf(error, "engine")), exit: "crashed" };
}

/** What a StreamReader cannot know from the output. */
function endingOverrides({ hostFailure }: TreeEnd, endedByBound: boolean): Partial<RunEnding> {
  if (endedByBound) return { exit: "crashed", failure: null };
  return hostFailure === null ? {} : { exit: "crashed", failure: failureOf(hostFailure, "sandbox") };
}
