import type { ExportSummary } from "../../contract/answers.js";
import { Refusal } from "../../contract/failure.js";
import { exposureBySite } from "../config/exposure.js";
import { withReports } from "./home-reports.js";
import type { HomeOptions } from "./start/engine.js";

/** With no `dir` it exports to `[publish].dir`, which is checked when the configuration is read. */
export function exportHome(options: HomeOptions, dir?: string): Promise<ExportSummary> {
  const exposure = dir && exposureBySite(dir, options.home);
  if (exposure) throw new Refusal(`${dir} ${exposure}.`);
  return withReports(options, (reports) => reports.exportSite({ dir }));
}
