import type { RosterEntry } from "../../contract/contestant.js";
import { changeTopics } from "../ledger/subjects.js";

interface RosterChange {
  key: string;
  was: RosterEntry | undefined;
  is: RosterEntry | undefined;
  /** Its entry in the changelog. */
  words: string;
}

export function rosterChanges(before: RosterEntry[], after: RosterEntry[]): RosterChange[] {
  return [...new Set([...before, ...after].map(({ key }) => key))].flatMap((key) => {
    const [was, is] = [before, after].map((roster) => roster.find((entry) => entry.key === key));
    const words = `${changeTopics.contestant(key)}: ${describe(was)} → ${describe(is)}.`;
    return describe(was) === describe(is) ? [] : { key, was, is, words };
  });
}

function describe(entry: RosterEntry | undefined): string {
  if (!entry) return "not entered";
  return `${entry.name} (${[entry.cli, entry.model, entry.reasoning].filter(Boolean).join(", ")})`;
}
