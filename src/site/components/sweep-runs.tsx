// How each agent did in one sweep.
import type { ReactElement } from "react";
import { isDuelKey } from "../../contract/records.js";
import { runDetailOf } from "../../record/documents/sweeps.js";
import { sweepTranscriptPath } from "../../record/export-paths.js";
import type { PublicSweepRun } from "../../record/facts/run.js";
import type { PublicSweep } from "../../record/facts/sweep.js";
import { isForecast } from "../../record/rules/answers.js";
import { runScoresOf } from "../../record/stats/agent-profile.js";
import type { Removal } from "../../record/transcripts/removals.js";
import { noFigure } from "../../text/format.js";
import { phrases } from "../../text/phrases.js";
import { formatDifference } from "../../text/standings.js";
import { lostToInfrastructureWords } from "../../text/sweeps.js";
import { lossWords } from "../labels.js";
import { englishWords } from "../language/words.js";
import { agentPath } from "../paths.js";
import { baselineMark, type Entrant, isBaseline } from "./caveats.js";
import { Link } from "./page.js";
import { WithNote } from "./parts.js";
import { Table } from "./table.js";
import { TranscriptLink } from "./transcript-link.js";

interface SweepRunsProps {
  sweep: PublicSweep;
  /** Each has one for each run. */
  entrants: Entrant[];
  removals: (Removal | null)[];
}

export function SweepRuns({ sweep, entrants, removals }: SweepRunsProps): ReactElement {
  const { date, runs, markets } = sweep;
  const scores = new Map(runScoresOf(sweep).map((each) => [each.key, each]));
  return (
    <Table
      label="The agents' runs"
      stacked
      rows={runs}
      columns={[
        {
          head: "Agent",
          cell: (run) => (
            <WithNote
              note={phrases(
                run.reportedModel ?? run.requestedModel,
                isBaseline(entrants[runs.indexOf(run)] as Entrant) && baselineMark,
                run.modelSwitched && `in place of ${run.requestedModel}`,
                runRemark(run),
              )}
            >
              {isDuelKey(run.agent) ? runName(run) : <Link to={agentPath(run.agent)}>{run.name}</Link>}
            </WithNote>
          ),
        },
        {
          head: "Answered",
          kind: "figure",
          cell: ({ answers }) => `${answers.filter(isForecast).length} of ${markets.length}`,
        },
        { head: "Brier score", kind: "figure", cell: (run) => englishWords.score(scores.get(run.agent)?.brier) },
        {
          head: "Gap",
          kind: "figure",
          cell: (run) => {
            const own = scores.get(run.agent);
            return own ? formatDifference(own.brier - own.crowdBrier) : noFigure;
          },
        },
        {
          head: "Its work",
          kind: "figure",
          cell: (run) => (
            <TranscriptLink path={sweepTranscriptPath(date, run.agent)} removal={removals[runs.indexOf(run)] ?? null} />
          ),
        },
      ]}
    />
  );
}

export function runName({ agent, name, requestedModel }: PublicSweepRun): string {
  return isDuelKey(agent) ? `${requestedModel} (duel)` : name;
}

function runRemark(run: PublicSweepRun): string | null {
  const { excused, status } = run;
  if (excused) return `its misses were excused: ${excused.reason}`;
  return status === "infra" ? `${lostToInfrastructureWords}: ${englishWords.say(lossWords(run))}` : runDetailOf(run);
}
