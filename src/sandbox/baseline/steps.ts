import type { AgentEvent } from "../../contract/agent.js";

/** A baseline starts each step's line with one of these kinds. Any other line is part of its answer. */
const stepKinds = ["thought", "tool", "tool-result"] as const;

export type StepKind = (typeof stepKinds)[number];

export function lineOf(kind: StepKind, text: string): string {
  return `${kind}: ${text.replace(/\s+/g, " ")}\n`;
}

export function stepOf(line: string): AgentEvent | null {
  const kind = stepKinds.find((name) => line.startsWith(`${name}: `));
  return kind ? { kind, text: line.slice(kind.length + 2) } : null;
}
