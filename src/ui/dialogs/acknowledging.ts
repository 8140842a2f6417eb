import type { Warning } from "../../contract/notices.js";
import { acknowledgedWords } from "../../text/upkeep.js";
import { strong } from "../layout/line.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import type { Form } from "./dialog.js";

export function acknowledgementForm({ key, title, detail, acknowledged }: Warning): Form {
  const reverse = acknowledged === true;
  const effect = reverse
    ? "It will need you again."
    : "It will not need you until it gets worse, or goes and comes back. It stays in 6 Incidents, where A undoes this.";
  return {
    title: reverse ? "Undo an acknowledgement" : "Acknowledge a warning",
    verb: reverse ? "undo it" : "acknowledge it",
    explain: ({ width }) => ({
      lines: layOut([paragraph(strong(title)), paragraph(detail), paragraph(), paragraph(effect)], width),
      ready: true,
    }),
    submit: async (actions) => acknowledgedWords(await actions.acknowledge({ key, reverse })),
  };
}
