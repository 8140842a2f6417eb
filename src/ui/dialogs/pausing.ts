import { dayMs, hourMs } from "../../contract/units.js";
import { formatUtc } from "../../text/format.js";
import { dailyPlanWords, dueWords } from "../../text/money.js";
import { strong } from "../layout/line.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import type { Form } from "./dialog.js";

const spansMs = new Map<string, number>([
  ...[1, 6, 12].map((hours) => [`${hours}h`, hours * hourMs] as const),
  ...[1, 2, 3, 7].map((days) => [`${days}d`, days * dayMs] as const),
]);

export function pauseForm(): Form {
  const effect = "No scheduled round or sweep starts. Live runs finish, and bets still settle. A reason is public.";
  let nowMs = 0;
  return {
    title: "Pause",
    verb: "pause",
    choice: { label: "How long", options: ["until resumed", ...spansMs.keys()] },
    text: { label: "Reason", optional: true },
    explain: (context) => {
      nowMs = context.nowMs;
      return { lines: layOut([paragraph(effect)], context.width), ready: true };
    },
    async submit(actions, reason, span): Promise<string> {
      const spanMs = spansMs.get(span);
      const untilMs = spanMs === undefined ? null : Math.round(nowMs) + spanMs;
      await actions.pause({ untilMs, reason: reason || null });
      return untilMs === null ? "Play is paused." : `Play is paused until ${formatUtc(untilMs)}.`;
    },
  };
}

export const resumeForm: Form = {
  title: "Resume",
  verb: "resume",
  explain: ({ status, width }) => ({
    lines: layOut([paragraph(strong(dueWords(status))), paragraph(dailyPlanWords(status))], width),
    ready: true,
  }),
  async submit(actions): Promise<string> {
    await actions.resume();
    return "Play has resumed.";
  },
};
