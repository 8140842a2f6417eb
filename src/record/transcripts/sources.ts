// What a run searched for and fetched, read from the lines in which its transcript shows its tool calls.

import type { AgentEvent } from "../../contract/agent.js";
import type { SourceUse } from "../../contract/sources.js";
import { addressOf } from "./address.js";
import { addressesIn, type NamedAddress } from "./named-addresses.js";
import { watcherOf } from "./watched.js";

/** Each repeats the query, so without a limit their size would be the square of its length. */
const mostHostsInSearch = 32;
/** `bench bet` and its arguments, as far as they are plain words, or quoted text in which the shell runs nothing. */
const betCall = /\bbench bet(?:(?: \\)? (?:--[a-z]+[ =])(?:'[^']*'|"(?:[^"`$\\]|\\.|\$(?!\())*"|[\w.]+)){1,8}/g;

interface ToolCall {
  kind: SourceUse["kind"];
  subject: string;
  addresses: NamedAddress[];
}

/** Null for a call that reaches no source, such as an edit or a plan. */
export function toolCallOf(line: string): ToolCall | null {
  const [, verb, subject = ""] = /^(\S+) (.+)/s.exec(line) ?? [];
  switch (verb) {
    case "$":
      // The reason for a bet may cite an address, which `bench` does not fetch.
      return { kind: "command", subject, addresses: addressesIn(subject.replace(betCall, ""), "code") };
    // Older transcripts have the tools that run on a vendor's side under their own names.
    case "search":
    case "web_search":
      return { kind: "search", subject, addresses: addressesIn(subject, "prose") };
    case "fetch":
    case "web_fetch":
      return { kind: "fetch", subject, addresses: addressesIn(`fetch ${subject}`, "prose") };
    default:
      return /^https?:\/\/\S+$/i.test(subject) ? toolCallOf(`fetch ${subject}`) : null;
  }
}

/** A search gives one use for each host that it names, or one with no host. These share its text and `eventIndex`. */
export function sourcesOf(events: AgentEvent[]): SourceUse[] {
  return events.flatMap((event, eventIndex): SourceUse[] => {
    const call = event.kind === "tool" ? toolCallOf(event.text) : null;
    if (call === null) return [];
    const { kind, subject, addresses } = call;
    if (kind !== "search") return addresses.map(({ written, host }) => ({ kind, text: written, host, eventIndex }));
    const hosts = [...new Set(addresses.map(({ host }) => host))].slice(0, mostHostsInSearch);
    return (hosts.length > 0 ? hosts : [null]).map((host) => ({ kind, text: subject, host, eventIndex }));
  });
}

/** `watched` has addresses as the operator wrote them. */
export function isWatched({ text, host }: Pick<SourceUse, "text" | "host">, watched: string[]): boolean {
  if (host === null || watched.length === 0) return false;
  const whole = addressOf(text);
  const addresses = whole?.host === host ? [whole] : addressesIn(text, "prose");
  const watcher = watcherOf(watched);
  return addresses.some((address) => address.host === host && watcher(address) !== null);
}
