import type { Actions, Reports } from "../../../contract/operations.js";
import type { Status } from "../../../contract/status.js";
import { acknowledge } from "../../play/health/acknowledgements.js";
import { warningsOf } from "../../play/health/warnings.js";
import { liftPause } from "../../play/schedule/pause.js";
import { liftWaits, retryFailing, retryNow } from "../../play/schedule/retry.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";
import { lostStoreSubject } from "../../store/lost-store.js";
import { abandonIncident } from "../../store/report-incidents.js";
import { requestPublication } from "../../store/request-publication.js";

type UpkeepActions = Pick<Actions, "resume" | "retry" | "acknowledge">;

/** The operator's ways to clear what holds play or asks for attention. */
export function upkeepActions(context: SchedulerContext, reports: Reports): UpkeepActions {
  return {
    async resume(): Promise<Status> {
      context.reloader.reload();
      await context.clockWatch.accept();
      context.commit(() => {
        liftWaits(context);
        liftPause(context, "operator");
        if (context.setup.config.publish.dir) requestPublication(context);
        abandonIncident(context, lostStoreSubject);
      });
      retryNow(context);
      return reports.status();
    },
    retry: async () => ({ tried: await retryFailing(context), status: await reports.status() }),
    acknowledge: async ({ key, reverse = false }) => acknowledge(context, warningsOf(context), key, reverse),
  };
}
