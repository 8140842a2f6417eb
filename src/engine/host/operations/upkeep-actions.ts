import type { Actions, Reports } from "../../../contract/operations.js";
import type { SchedulerContext } from "../../play/schedule/scheduler.js";

export function upkeepActions(_context: SchedulerContext, _reports: Reports): Pick<Actions, "retry" | "acknowledge"> {
  return {
    retry: () => Promise.reject(new Error("unbuilt")),
    acknowledge: () => Promise.reject(new Error("unbuilt")),
  };
}
