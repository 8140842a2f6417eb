import type { Status } from "../../contract/status.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import type { Form } from "./dialog.js";

/** No contestant's key has a space. */
const everyAgent = "every agent";

export function searchForm({ roster }: Status, suggestion: string): Form {
  const scope = "Finds the questions, rationales and transcripts that hold all of the words, void play included.";
  return {
    title: "Search the whole record",
    verb: "search",
    choice: { label: "By", options: [everyAgent, ...roster.map(({ key }) => key)] },
    text: { label: "Text", suggestion },
    explain: ({ width }) => ({ lines: layOut([paragraph(scope)], width), ready: true }),
    submit: async (_, text, agent) => ({ name: "search", text, agent: agent === everyAgent ? undefined : agent }),
  };
}
