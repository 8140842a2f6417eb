// Codex's stream names only the first thing that a call of its web tool does, and nothing that a subagent does.
// Its session files have the rest.
import * as z from "zod";
import type { AgentEvent } from "../../../contract/agent.js";
import { optional, optionalText } from "../shared/streams/fields.js";
import { mostLateCalls } from "../shared/streams/late-calls.js";
import type { SessionFiles } from "../shared/streams/session-files.js";
import { sitesOf, toolEvents } from "../shared/streams/tool-line.js";

export const webCallSchema = z.object({
  query: z.string(),
  action: optional(z.object({ url: optionalText, queries: optional(z.array(z.string())) })),
});

export function webCallEvents({ query, action }: z.infer<typeof webCallSchema>): AgentEvent[] {
  if (action?.url) return toolEvents("fetch", { url: action.url });
  if (query || action?.queries?.length) return toolEvents("search", { queries: action?.queries, query });
  // It followed a link or a result, or asked for a price, a score or the weather.
  return toolEvents("browse", { text: "(the CLI names no address)" });
}

/** What the model wrote: a function's arguments in JSON, or JavaScript that calls several. */
const writtenSchema = z.object({
  payload: z.object({ call_id: z.string(), name: z.string(), arguments: optionalText, input: optionalText }),
});

/** What then ran, which shows an argument that the JavaScript worked out. */
const ranSchema = z.object({
  payload: z.object({
    item: z.union([webCallSchema, z.object({ command: z.array(z.string()) })]).and(z.object({ id: z.string() })),
  }),
});

const mostSourceChars = 16 * 1024;
const mostLineChars = 128 * 1024;
const mostLiterals = 200;
const writtenLine = /"type": ?"(?:function|custom_tool)_call"/;
const ranLine = /"kind": ?"web\.search"|"type": ?"CommandExecution"/;
/** A member whose whole value is one string or a list, in JSON or JavaScript. */
const literalMember =
  /\b(q|ref_id|cmd|domains)["']? ?: ?(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|`([^`$\\]*)`|\[([^[\]]*)\])\s*[,}]/g;

/** The calls of every thread that the stream did not show, a line at a time. `shown` has the lines that it did. */
export function* unshownCalls(
  session: SessionFiles,
  leadPath: string | undefined,
  shown: Set<string>,
): Generator<AgentEvent[]> {
  const threads = [...session.files]
    .map(([path, lines]) => ({ isLead: path === leadPath, lines, seen: new Set(path === leadPath ? shown : []) }))
    .sort((one, other) => Number(other.isLead) - Number(one.isLead));
  // A forked thread replays its parent's calls.
  const callIds = new Set<string>();
  // Most calls are in the files twice, and the lead's are in the stream too.
  let readsLeft = 3 * mostLateCalls;
  // The lines of what ran hold its output, and are read last so that they cannot use up the limit on parsing.
  for (const wanted of [writtenLine, ranLine]) {
    for (const { isLead, lines, seen } of threads) {
      for (const line of lines) {
        if (readsLeft <= 0) return;
        const isWanted =
          line.length <= mostLineChars && wanted.test(line) && !(isLead && line.includes('"CommandExecution"'));
        const call = isWanted ? callIn(session.parse(line)) : null;
        readsLeft -= call?.events.length ?? 0;
        const events = call === null || callIds.has(call.id) ? [] : call.events;
        if (call) callIds.add(call.id);
        yield events.filter(({ text }) => !(isLead && text.startsWith("$ ")) && !seen.has(text) && seen.add(text));
      }
    }
  }
}

function callIn(json: unknown): { id: string; events: AgentEvent[] } | null {
  if (json === null) return null;
  const written = writtenSchema.safeParse(json).data?.payload;
  if (written) {
    const source = (written.input ?? written.arguments ?? "").slice(0, mostSourceChars);
    const isWeb = written.name === "run" || source.includes("web__run");
    return { id: written.call_id, events: literalCalls(source, isWeb) };
  }
  const item = ranSchema.safeParse(json).data?.payload.item;
  if (!item) return null;
  return {
    id: item.id,
    events: "query" in item ? webCallEvents(item) : toolEvents("$", { command: item.command.at(-1) }),
  };
}

function literalCalls(source: string, isWeb: boolean): AgentEvent[] {
  return [...source.matchAll(literalMember)]
    .slice(0, mostLiterals)
    .flatMap(([, member, double, single, template, list]) => {
      if (member !== "cmd" && !isWeb) return [];
      if (member === "domains") return toolEvents("search", { query: sitesOf(list?.match(/[^\s"'`,]+/g) ?? []) });
      const text = valueOfLiteral(double ?? single ?? template ?? "");
      if (member === "q") return toolEvents("search", { query: text });
      if (member === "cmd") return toolEvents("$", { command: text });
      // A reference to an earlier result, such as `turn0search1`, is no address.
      return text.includes(".") ? toolEvents("fetch", { url: text }) : [];
    });
}

function valueOfLiteral(literal: string): string {
  return literal.replace(/\\(?:u([\da-fA-F]{4})|([nrt])|(.))/g, (_, code?: string, space?: string, plain = "") => {
    if (code) return String.fromCharCode(Number.parseInt(code, 16));
    return space ? " " : plain;
  });
}
