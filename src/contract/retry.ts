import type { Status } from "./status.js";

export interface RetrySummary {
  /** What had been failing and was tried again, such as "the self-check". */
  tried: string[];
  status: Status;
}
