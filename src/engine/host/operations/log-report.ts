import type { EngineLog } from "../../../contract/engine-log.js";
import { Refusal } from "../../../contract/failure.js";
import type { Reports } from "../../../contract/operations.js";
import type { HomeReader } from "../../store/home-reader.js";
import { readEngineLog } from "../process/read-log.js";
import type { ReportSources } from "./report-sources.js";

export function logReport({ home }: HomeReader, { processState }: ReportSources): Pick<Reports, "engineLog"> {
  return {
    async engineLog({ limit }): Promise<EngineLog> {
      if (!home) throw new Refusal("This engine has no home, so it keeps no log.");
      return readEngineLog(home.logsDir, limit, processState().place.service);
    },
  };
}
