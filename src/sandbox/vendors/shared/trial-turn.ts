import {
  type Agent,
  type AgentCheck,
  type AgentEvent,
  failedCheck,
  passedCheck,
  type Redact,
  type RunEnding,
} from "../../../contract/agent.js";
import { type Failure, failureOf } from "../../../contract/failure.js";
import { minuteMs, secondMs } from "../../../contract/units.js";
import { unescaped } from "../../../text/json.js";
import { withTimeLimit } from "../../time-limit.js";
import { vendors } from "../registry.js";
import type { VendorContestant } from "../vendor.js";
import type { CliSite } from "./prepare-cli.js";
import { remedyOf } from "./remedy.js";

const trialLimitMs = 2 * minuteMs;
/** Extra time for which the login must stay valid, so that it still covers a run after the other checks have ended. */
const untilPlayMs = 3 * minuteMs;

const prompt = `This is a short test of your tools before a benchmark, and it needs no thought or research.
Run the shell command \`bench market\` once, and then reply with the word "ready".`;

interface Trial extends CliSite {
  launch: Agent["launch"];
  allowanceMs: number;
  signal: AbortSignal;
}

interface Observed {
  ending: RunEnding;
  redact: Redact;
  calledBench: boolean;
  /** The latest event of each kind. */
  latest: Partial<Record<AgentEvent["kind"], string>>;
  reasoningWarning: string | null;
}

/** One short real turn in the sandbox, at the contestant's own model and reasoning. Nothing else proves that a login works. */
export async function trialTurn(trial: Trial): Promise<AgentCheck> {
  const { contestant, env } = trial;
  const failed = (failure: Failure, usage: AgentCheck["usage"]): AgentCheck => ({
    check: failedCheck(contestant.key, failure, remedyOf(failure, contestant, env)),
    usage,
  });
  try {
    const observed = await withTimeLimit(trialLimitMs, trial.signal, (signal) => observe({ ...trial, signal }));
    const { usage, limits, unlistedRequests } = observed.ending;
    const stop = trial.signal.aborted ? failureOf("The check was stopped.", "engine") : null;
    const failure = stop ?? observed.ending.failure ?? trialFailureOf(observed);
    // A turn that was refused outright cost nothing. It reports no usage, since an unknown one would spoil the total.
    if (failure) return { ...failed(failure, usage.inputTokens ? usage : null), unlistedRequests };
    return {
      check: passedCheck(contestant.key, summaryOf(contestant, observed.ending)),
      usage,
      limits,
      unlistedRequests,
    };
  } catch (error) {
    return failed(failureOf(error, "sandbox"), null);
  }
}

async function observe({ contestant, launch, allowanceMs, signal }: Trial): Promise<Observed> {
  const seen: Omit<Observed, "ending" | "redact"> = { calledBench: false, latest: {}, reasoningWarning: null };
  const run = await launch({
    prompt,
    allowanceMs: allowanceMs + untilPlayMs,
    seed: "",
    signal,
    bench: async () => {
      seen.calledBench = true;
      return { ok: true, result: { ok: true, note: "This is a test, so there is no market." } };
    },
    onEvent: ({ kind, text }, rawText = text) => {
      seen.latest[kind] = text;
      if (kind === "stderr" && vendors[contestant.cli].ignoredReasoning?.test(rawText)) seen.reasoningWarning = text;
    },
    onModel: () => {},
  });
  run.start();
  const ending = await run.ending;
  return { ...seen, ending, redact: run.redact };
}

/** Failures that a round would blame on the agent. The trial is so simple that here they count as infrastructure. */
function trialFailureOf({ ending, redact, calledBench, latest, reasoningWarning }: Observed): Failure | null {
  const failure = (cause: Failure["cause"], summary: string, evidence = ""): Failure =>
    failureOf(`${summary} ${unescaped(evidence, redact).slice(0, 300)}`.trim(), cause);
  if (reasoningWarning) return failure("model", reasoningWarning);
  if (ending.exit === "stopped") {
    return failure("vendor-outage", `The trial turn took over ${trialLimitMs / secondMs} seconds.`, latest.retry);
  }
  if (ending.exit === "crashed") return failure("sandbox", "The trial turn failed.", latest.error ?? latest.stderr);
  return calledBench ? null : failure("sandbox", "The trial turn never reached `bench`.", latest["tool-result"]);
}

function summaryOf({ cli, model }: VendorContestant, { cliVersion, reportedModel, modelSwitched }: RunEnding): string {
  const program = cliVersion ? `${cli} ${cliVersion}` : cli;
  const { minimumVersion } = vendors[cli].install;
  const caveat =
    minimumVersion && !cliVersion ? ` It gave no version, so make sure of ${minimumVersion} or later.` : "";
  if (reportedModel === null) return `${program} called bench, and did not report its model.${caveat}`;
  const switched = modelSwitched ? `, although ${model} was requested` : "";
  return `${program} called bench as ${reportedModel}${switched}.${caveat}`;
}
