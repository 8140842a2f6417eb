import type { Reports } from "../../../contract/operations.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { ReportSources } from "./report-sources.js";

export function searchReports(_reader: HomeReader, _sources: ReportSources): Pick<Reports, "search" | "sources"> {
  return {
    search: () => Promise.reject(new Error("unbuilt")),
    sources: () => Promise.reject(new Error("unbuilt")),
  };
}
