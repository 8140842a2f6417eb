// An agent that keeps ending with nothing to show is an incident. It holds no play: its forfeits are its own.
import type { RosterEntry } from "../../../contract/contestant.js";
import type { RecentRun } from "../../../contract/digest.js";
import type { Run } from "../../../contract/records.js";
import { emptyRunWords } from "../../../text/runs.js";
import { cutText, oneLine } from "../../../text/trim.js";
import type { EngineContext } from "../../store/commit.js";
import { abandonIncident, closeIncident, openIncident } from "../../store/report-incidents.js";

const runsInARow = 3;
const lastWordsChars = 200;
const prefix = "dead-agent:";

export function deadAgentSubject(agent: string): string {
  return prefix + agent;
}

export function isDeadAgentSubject(subject: string): boolean {
  return subject.startsWith(prefix);
}

/** Call it in the commit that ends the run. A run lost to infrastructure says nothing of the agent either way. */
export function reviewAgent(context: EngineContext, { runId, agent, name }: Run, lastWords: string | null): void {
  const { runs, roster } = context.store;
  const ended = runs.outcomeOf(runId);
  if (ended?.outcome === "answered") closeIncident(context, deadAgentSubject(agent));
  if (!ended || ended.outcome === "answered" || ended.outcome === "infra") return;
  const empty = runs.latestOf(agent, runsInARow, "accountable").filter(({ outcome }) => outcome !== "answered");
  if (empty.length < runsInARow || !roster.current().some(({ key }) => key === agent)) return;
  openIncident(context, deadAgentSubject(agent), {
    code: "agent_not_answering",
    params: { agent, name, runs: runsInARow },
    evidence: evidenceOf(ended, lastWords),
  });
}

export function forgetDeparted(context: EngineContext, roster: RosterEntry[]): void {
  const staying = roster.map(({ key }) => deadAgentSubject(key));
  for (const subject of context.store.incidents.openSubjects()) {
    if (isDeadAgentSubject(subject) && !staying.includes(subject)) abandonIncident(context, subject);
  }
}

function evidenceOf(run: RecentRun, lastWords: string | null): string {
  const words = lastWords === null ? "no output" : `"${cutText(oneLine(lastWords), lastWordsChars)}"`;
  return `${emptyRunWords(run)}, ${words} (run ${run.runId})`;
}
