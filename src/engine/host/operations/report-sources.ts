import type { Listings } from "../../play/markets/confirm-picks.js";
import type { ServiceContext } from "../../play/service-context.js";
import type { PreviewSources } from "./void-previews.js";

/** What reports need besides the store. It differs between a running engine and a home with none. */
export interface ReportSources extends PreviewSources, Pick<ServiceContext, "cacheDir" | "processState"> {
  listings: Listings;
}
