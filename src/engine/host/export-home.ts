import type { ExportSummary } from "../../contract/answers.js";
import { Refusal } from "../../contract/failure.js";
import { exposureBySite } from "../config/exposure.js";
import { withReports } from "./home-reports.js";
import type { HomeOptions } from "./start/engine.js";

export function exportHome(options: HomeOptions, dir: string): Promise<ExportSummary> {
  const exposure = exposureBySite(dir, options.home);
  if (exposure) throw new Refusal(`${dir} ${exposure}.`);
  return withReports(options, (reports) => reports.exportSite({ dir }));
}
