import type { Reports } from "../../../contract/operations.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { ReportSources } from "./report-sources.js";

export function marketReports(_reader: HomeReader, _sources: ReportSources): Pick<Reports, "market" | "previewSweep"> {
  return {
    market: () => Promise.reject(new Error("unbuilt")),
    previewSweep: () => Promise.reject(new Error("unbuilt")),
  };
}
