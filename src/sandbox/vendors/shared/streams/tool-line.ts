import type { AgentEvent } from "../../../../contract/agent.js";

/** The word that a transcript shows for each of a CLI's common tools. Any other tool is shown by its own name. */
export type ToolVerbs = Record<string, "$" | "search" | "fetch" | "read" | "write">;

/** The usual names of a tool's main argument, in lower case. The first that a call has is shown. */
const mainArguments = [
  "command",
  "commandline",
  "query",
  "url",
  "file_path",
  "target_file",
  "path",
  "description",
  "prompt",
];

/** A tool call in one line. It is never cut short here, because half a secret would escape redaction. */
export function toolEvent(name: string, input: Record<string, unknown>, verbs: ToolVerbs = {}): AgentEvent {
  const verb = Object.hasOwn(verbs, name) ? verbs[name] : name;
  const texts = Object.entries(input).filter(([, value]) => typeof value === "string");
  const main = mainArguments.flatMap((wanted) => texts.filter(([key]) => key.toLowerCase() === wanted));
  const subject = (main[0] ?? texts[0])?.[1] ?? "";
  return { kind: "tool", text: `${verb} ${subject}`.replace(/\s+/g, " ") };
}
