import type { Lifecycle } from "../../base/lifecycle.js";
import type { EngineContext } from "../../store/commit.js";
import { closeIncident, openIncident } from "../../store/report-incidents.js";
import type { JobSupervisor } from "./job-process.js";

const subject = "job";

/** Keeps an incident open from the moment that a job's process stalls until another one answers. */
export function jobSupervisor(
  context: EngineContext & { lifecycle: Lifecycle; faults: { note(error: unknown): void } },
): JobSupervisor {
  // A store that cannot take the incident must not fail the job, which only reads.
  const record = (write: () => void): void => {
    try {
      write();
    } catch (error) {
      context.faults.note(error);
    }
  };
  return {
    closed: context.lifecycle.closed,
    onStalled: (evidence) =>
      record(() =>
        openIncident(context, subject, {
          cause: "engine",
          title: "The process for statistics and exports stalled",
          what: "The process that works out the standings and writes the site stopped responding. Play was not affected.",
          fix: "The process is killed, and a new one does its work.",
          evidence,
        }),
      ),
    onAnswered: () => record(() => closeIncident(context, subject)),
  };
}
