import type { Operations } from "../../contract/operations.js";
import { listenForStopSignals } from "../../engine/host/process/signals.js";
import { note } from "../../engine/host/process/stderr.js";
import { recordSpending } from "../../engine/host/record-spending.js";
import { openTrial, type TrialOptions } from "../../engine/host/start/open-trial.js";
import { unlistedWords } from "../../text/runs.js";
import type { Context } from "../context.js";
import { describeEvent } from "../describe/runs.js";
import { describeTrial, type TrialResult, trialResultOf } from "../describe/trial.js";
import { hasTerminal, report } from "../output.js";

const shellAdvice =
  "This is its sandbox, with an hour on the clock. `sh ~/agent.sh` runs the agent, /pitboss/stdin is the prompt, and `exit` leaves.";

export async function tryContestant(
  context: Context,
  key: string,
  options: { sweep?: boolean; shell?: boolean },
): Promise<void> {
  const shell = options.shell ? ownTerminal() : null;
  const { engine, market, whySamples, uses, unlistedRequests } = await openTrial({ ...context, key, shell });
  const { operations } = engine;
  const signals = listenForStopSignals();
  void signals.first.then(() => engine.close());
  if (whySamples) note(`${whySamples} So these are sample markets, which are invented.`);
  if (shell) note(shellAdvice);
  else operations.watch((update) => update.type === "output" && note(update.events.map(describeEvent).join("\n")));
  if (shell?.size) process.stdin.setRawMode(true);
  try {
    const result = await play(operations, options.sweep ? null : market.conditionId);
    if (shell && !result.run.failure) return;
    report(context, { ...result, onSamples: whySamples !== null }, describeTrial);
    if (!result.ok) process.exitCode = 1;
  } finally {
    if (shell?.size) process.stdin.setRawMode(false);
    if (shell) process.stdin.destroy();
    signals.stopListening();
    await engine.close();
    if (unlistedRequests.length > 0) note(unlistedWords(unlistedRequests));
    if ((await recordSpending(context.home, uses)) && !shell) note("What it cost is recorded in the home.");
  }
}

async function play(
  operations: Pick<Operations, "startRound" | "startSweep">,
  market: string | null,
): Promise<TrialResult> {
  const played =
    market === null
      ? operations.startSweep({ wait: true })
      : operations.startRound({ market, kind: "regular", wait: true });
  return trialResultOf(await played);
}

function ownTerminal(): TrialOptions["shell"] {
  const { stdin: input, stdout: output } = process;
  return { input, output, size: hasTerminal() ? { columns: output.columns, rows: output.rows } : null };
}
