import type { Withdrawal } from "../../../contract/answers.js";
import { Refusal } from "../../../contract/failure.js";
import { auditActions, incidentSubjects } from "../../../record/ledger/subjects.js";
import { withdrawalsIn } from "../../../record/transcripts/removals.js";
import { runIdIn } from "../../../record/transcripts/transcript-text.js";
import { nearest, notFound } from "../../../text/nearest.js";
import { shown } from "../../../text/shown.js";
import type { EngineContext } from "../../store/commit.js";
import { reportIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";
import type { Store } from "../../store/store.js";

export function withdraw(context: EngineContext, run: number | string, reason: string): Withdrawal {
  const { runs, history } = context.store;
  const { runId, path } =
    typeof run === "number" ? transcriptByNumber(context.store, run) : transcriptByPath(context.store, run);
  if (withdrawalsIn(history.allAudit()).has(path))
    throw new Refusal(`The transcript of run ${runId} is already withdrawn.`);
  context.commit(() => {
    context.audit("operator", auditActions.withdraw, path, reason);
    reportIncident(context, incidentSubjects.withdrawal(path), {
      code: "transcript_withdrawn",
      params: { run_id: runId, path, reason },
      roundId: runs.outcomeOf(runId)?.roundId ?? null,
    });
    requestPublication(context);
  });
  return { runId, path };
}

/** A catch-up numbers runs afresh, while each file keeps its old number. A withdrawal is for good, so it takes no guess. */
function transcriptByNumber({ runs }: Store, runId: number): Withdrawal {
  runs.require(runId);
  const path = runs.transcriptPath(runId) as string;
  const publishedId = runIdIn(runs.recoveredTranscript(runId) ?? "");
  if (publishedId === null || publishedId === runId) return { runId, path };
  throw new Refusal(
    `A restore has renumbered the runs: run ${runId} is ${path}, which calls itself run ${publishedId}. Give \`pitboss withdraw\` the transcript's path.`,
  );
}

/** The text may also be the file's address, or its place in the site's folder. */
function transcriptByPath({ runs }: Store, text: string): Withdrawal {
  const [, path = "", play = ""] = /(transcripts\/(?:sweep\/)?([\d-]+)\/[^/]+)$/.exec(text) ?? [];
  const runId = runs.idsIn(play).find((each) => runs.transcriptPath(each) === path);
  if (runId !== undefined) return { runId, path };
  const known = runs.idsIn(play).flatMap((each) => runs.transcriptPath(each) ?? []);
  throw notFound(`No run has the transcript ${shown(text)}.`, nearest(path, known));
}
