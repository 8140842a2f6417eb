import type { Reports } from "../../../contract/operations.js";
import type { ServiceContext } from "../../play/service-context.js";
import type { PreviewSources } from "./void-previews.js";

export type MarketReports = Pick<Reports, "markets" | "market" | "previewSweep">;

/** What reports need besides the store. It differs between a running engine and a home with none. */
export interface ReportSources extends PreviewSources, Pick<ServiceContext, "cacheDir" | "processState"> {
  /** They are passed in so that a home with no engine can load them late: eligibility would slow the start of `status`. */
  marketReports: MarketReports;
}
