import type { Reports } from "../../../contract/operations.js";
import type { HomeReader } from "../../store/home-reader.js";
import type { ReportSources } from "./report-sources.js";

export function logReport(_reader: HomeReader, _sources: ReportSources): Pick<Reports, "engineLog"> {
  return {
    engineLog: () => Promise.reject(new Error("unbuilt")),
  };
}
