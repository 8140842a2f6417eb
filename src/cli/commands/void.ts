import { withActions } from "../../engine/host/home-actions.js";
import type { Context } from "../context.js";
import { describeRoundVoid, describeSweepVoid } from "../describe/voids.js";
import { report } from "../output.js";

interface VoidOptions {
  reason?: string;
  agent?: string;
  market?: string;
  dryRun?: boolean;
}

export function voidPlay(context: Context, play: number | string, options: VoidOptions): Promise<void> {
  return change(context, play, options, false);
}

export function unvoidPlay(context: Context, play: number | string, options: VoidOptions): Promise<void> {
  return change(context, play, options, true);
}

/** A dry run prints the preview as its JSON, and a real one the round or sweep as it then is. */
function change(context: Context, play: number | string, options: VoidOptions, reverse: boolean): Promise<void> {
  const { reason = "", agent, market, dryRun = false } = options;
  return withActions(context, async (operations) => {
    if (typeof play === "number") {
      const preview = await operations.previewVoid({ roundId: play, reverse });
      const done = dryRun
        ? preview
        : await operations[reverse ? "unvoidRound" : "voidRound"]({ roundId: play, reason });
      report(context, done, () => describeRoundVoid(preview, { reverse, dryRun }));
    } else {
      const part = { date: play, agent, market };
      const preview = await operations.previewSweepVoid({ ...part, reverse });
      const done = dryRun ? preview : await operations[reverse ? "unvoidSweep" : "voidSweep"]({ ...part, reason });
      report(context, done, () => describeSweepVoid(part, preview, { reverse, dryRun }));
    }
  });
}
