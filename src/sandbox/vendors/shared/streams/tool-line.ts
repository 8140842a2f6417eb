import type { AgentEvent } from "../../../../contract/agent.js";
import { parseObject } from "../../../../text/json.js";

type Verb = "$" | "search" | "fetch" | "read" | "write" | "find" | "list" | "plan" | "delegate";

/** The word that a transcript shows for each of a CLI's common tools. Any other tool is shown by its own name. */
export type ToolVerbs = Record<string, Verb>;

type Input = Record<string, unknown>;

/** The usual names of a tool's main argument, in lower case and with no `_`. The first that a call has is shown. */
const mainArguments = [
  ...["command", "commandline", "url", "urls", "queries", "query", "pattern"],
  ...["filepath", "targetfile", "absolutepath", "path", "dirpath", "targetdirectory"],
  ...["todos", "subject", "title", "description", "prompt", "content", "text"],
];
const domainArguments = ["alloweddomains", "domains", "domain"];
/** An agent chooses the arguments, so the work on them is bounded. */
const mostItems = 50;
const mostDomainChars = 253;
const mostDepth = 4;

/**
 * A tool call in one line, or a search in one for each query. `sources` reads these lines.
 * They are never cut short here, because half a secret would escape redaction.
 */
export function toolEvents(name: string, input: Input, verbs: ToolVerbs = {}): AgentEvent[] {
  const verb = Object.hasOwn(verbs, name) ? verbs[name] : name.replace(/^mcp__/, "").replace("__", ".");
  const texts = textsIn(input, mostDepth);
  const event = (subject: string): AgentEvent => ({
    kind: "tool",
    text: `${verb} ${subject}`.replace(/\s+/g, " ").trimEnd(),
  });
  if (verb !== "search" || texts.length === 0) return [event(texts.join("; "))];
  const sites = sitesOf(argumentOf(input, domainArguments, mostDepth));
  return texts.slice(0, mostItems).map((query) => event(`${query} ${sites}`));
}

/** A search's list of domains, as it would be typed in the query. */
export function sitesOf(domains: string[]): string {
  return domains
    .slice(0, mostItems)
    .filter(({ length }) => length <= mostDomainChars)
    .map((domain) => `site:${domain}`)
    .join(" OR ");
}

/** The words in an argument: itself, each item of a list, or an object's main member. So no line shows JSON. */
function textsIn(value: unknown, depthLeft: number): string[] {
  if (typeof value === "string") {
    const json = value.startsWith("{") ? parseObject(value) : null;
    return json ? textsIn(json, depthLeft) : [value].filter(Boolean);
  }
  if (typeof value !== "object" || value === null || depthLeft === 0) return [];
  if (Array.isArray(value)) return value.slice(0, mostItems).flatMap((item) => textsIn(item, depthLeft - 1));
  const main = argumentOf(value, mainArguments, depthLeft);
  return main.length > 0 ? main : firstTexts(Object.values(value).slice(0, mostItems), depthLeft - 1);
}

function argumentOf(input: object, names: string[], depthLeft: number): string[] {
  const byName = new Map(
    Object.entries(input)
      .slice(0, mostItems)
      .map(([key, value]) => [key.toLowerCase().replaceAll("_", ""), value]),
  );
  return firstTexts(
    names.map((name) => byName.get(name)),
    depthLeft - 1,
  );
}

function firstTexts(values: unknown[], depthLeft: number): string[] {
  for (const value of values) {
    const texts = textsIn(value, depthLeft);
    if (texts.length > 0) return texts;
  }
  return [];
}
