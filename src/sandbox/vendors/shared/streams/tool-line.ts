import type { AgentEvent } from "../../../../contract/agent.js";
import { parseObject } from "../../../../text/json.js";
import { bounds } from "../../../bounds.js";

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
const mostValues = 400;
const mostNameChars = 100;

/**
 * A tool call in one line, or a search in one for each query. `sources` reads these lines.
 * They are never cut short here, because half a secret would escape redaction.
 */
export function toolEvents(name: string, input: Input, verbs: ToolVerbs = {}): AgentEvent[] {
  const verb = Object.hasOwn(verbs, name) ? verbs[name] : name.replace(/^mcp__/, "").replace("__", ".");
  const reader = new ArgumentReader();
  const members = membersOf(input);
  const texts = reader.mainTexts(members, mostDepth);
  const event = (subject: string): AgentEvent => ({ kind: "tool", text: onOneLine(`${verb} ${subject}`) });
  if (verb !== "search" || texts.length === 0) return [event(texts.join("; "))];
  const sites = sitesOf(new ArgumentReader().namedTexts(members, domainArguments, mostDepth));
  const queries = texts.slice(0, mostItems);
  const chars = queries.reduce((sum, query) => sum + query.length + sites.length, 0);
  // Together they are cut to the size of one event.
  if (chars > bounds.eventChars) return [event(`${sites} ${queries.join("; ")}`)];
  return queries.map((query) => event(`${query} ${sites}`));
}

/** What is past the size of an event will be cut off, so it is left as it is. */
function onOneLine(text: string): string {
  const start = text.slice(0, 2 * bounds.eventChars);
  return (start.replace(/\s{2,}|[^\S ]/g, " ") + text.slice(start.length)).trimEnd();
}

/** A search's list of domains, as it would be typed in the query. */
export function sitesOf(domains: string[]): string {
  return domains
    .slice(0, mostItems)
    .filter(({ length }) => length <= mostDomainChars)
    .map((domain) => `site:${domain}`)
    .join(" OR ");
}

/** An object's first members, by their names in lower case and with no `_`. */
function membersOf(object: object): Map<string, unknown> {
  const keys = Object.keys(object).slice(0, mostItems);
  const nameOf = (key: string): string => key.slice(0, mostNameChars).toLowerCase().replaceAll("_", "");
  return new Map(keys.map((key) => [nameOf(key), Reflect.get(object, key)]));
}

/** Finds the words in one call's arguments. All its levels share one budget of values. */
class ArgumentReader {
  #valuesLeft = mostValues;
  #hasParsed = false;

  mainTexts(members: Map<string, unknown>, depthLeft: number): string[] {
    return this.namedTexts(members, [...new Set([...mainArguments, ...members.keys()])], depthLeft);
  }

  /** Those of the first of these members that has any. */
  namedTexts(members: Map<string, unknown>, names: string[], depthLeft: number): string[] {
    for (const name of names) {
      const texts = members.has(name) ? this.#textsIn(members.get(name), depthLeft - 1) : [];
      if (texts.length > 0) return texts;
    }
    return [];
  }

  /** The words in an argument: itself, each item of a list, or an object's main member. */
  #textsIn(value: unknown, depthLeft: number): string[] {
    if (this.#valuesLeft-- <= 0) return [];
    if (typeof value === "string") {
      const json = depthLeft === mostDepth - 1 ? this.#parsed(value) : null;
      return json ? this.#textsIn(json, depthLeft) : [value].filter(Boolean);
    }
    if (typeof value !== "object" || value === null || depthLeft === 0) return [];
    if (Array.isArray(value)) return value.slice(0, mostItems).flatMap((item) => this.#textsIn(item, depthLeft - 1));
    const members = membersOf(value);
    this.#valuesLeft -= members.size;
    return this.mainTexts(members, depthLeft);
  }

  /** A whole argument may be JSON in a string. Only one is tried, since a failure is slow. */
  #parsed(text: string): unknown {
    if (this.#hasParsed || !text.startsWith("{") || text.length > bounds.eventChars) return null;
    this.#hasParsed = true;
    return parseObject(text);
  }
}
