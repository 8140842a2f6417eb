import { leakAdvice, withdrawnWords } from "../../text/actions.js";
import { wrap } from "../layout/fit.js";
import { plain } from "../layout/line.js";
import type { Form } from "./dialog.js";

export function withdrawalForm(runId: number): Form {
  const effect = `It leaves the site for good, and no score changes. Your reason is public. ${leakAdvice}`;
  return {
    title: `Withdraw the transcript of run ${runId}`,
    verb: "withdraw it",
    text: { label: "Reason" },
    explain: ({ width }) => ({ lines: wrap([plain(effect)], width), ready: true }),
    submit: async (actions, reason) => withdrawnWords(await actions.withdraw({ run: runId, reason })),
  };
}
