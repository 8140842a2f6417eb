import type { AgentEvent } from "../../../../contract/agent.js";

/** What each CLI calls its common tools, and the word shown for them. */
const verbs: [string, string[]][] = [
  ["$", ["Bash", "run_shell_command", "run_terminal_command", "run_command"]],
  ["search", ["WebSearch", "web_search", "google_web_search", "search_web", "x_search"]],
  ["fetch", ["WebFetch", "web_fetch", "read_url_content"]],
  ["read", ["Read", "read_file", "view_file"]],
  ["write", ["Write", "Edit", "write", "write_file", "write_to_file", "search_replace", "replace"]],
];

/** The argument that says most about a call, best first. */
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
export function toolEvent(name: string, input: Record<string, unknown>): AgentEvent {
  const verb = verbs.find(([, names]) => names.includes(name))?.[0] ?? name;
  const texts = Object.entries(input).filter(([, value]) => typeof value === "string");
  const main = mainArguments.flatMap((wanted) => texts.filter(([key]) => key.toLowerCase() === wanted));
  const subject = (main[0] ?? texts[0])?.[1] ?? "";
  return { kind: "tool", text: `${verb} ${subject}`.replace(/\s+/g, " ") };
}
