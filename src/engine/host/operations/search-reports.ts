import { Refusal } from "../../../contract/failure.js";
import type { Reports } from "../../../contract/operations.js";
import type { SearchAnswer } from "../../../contract/search.js";
import type { SourcesReport } from "../../../contract/sources.js";
import { secondMs } from "../../../contract/units.js";
import { addressOf } from "../../../record/transcripts/address.js";
import { shown } from "../../../text/shown.js";
import { watchedAddressesOf } from "../../config/watch-list.js";
import { snapshotInputsOf } from "../../publish/jobs/read-snapshot.js";
import type { IndexRequest } from "../../publish/search/indexed-record.js";
import { agentKeyOf, type HomeReader } from "../../store/home-reader.js";
import { requireOwner } from "../../store/lock.js";
import type { ReportSources } from "./report-sources.js";

/** Long enough that starting a process is a small part of it, and short enough to show progress. */
const buildMs = 2 * secondMs;

export function searchReports(
  reader: HomeReader,
  { runJob, cacheDir }: ReportSources,
): Pick<Reports, "search" | "sources"> {
  function requestOf({ limit, agent, since }: Pick<IndexRequest, "limit" | "agent" | "since">): IndexRequest {
    if (reader.home) requireOwner(reader.home);
    return { cacheDir, buildMs, limit, since, agent: agent === undefined ? undefined : agentKeyOf(reader, agent) };
  }
  return {
    async search(query): Promise<SearchAnswer> {
      const input = { ...requestOf(query), text: query.text };
      return runJob({ name: "search", input, snapshotInputs: snapshotInputsOf(reader) });
    },
    async sources({ runId, host, ...query }): Promise<SourcesReport> {
      if (runId !== undefined) reader.store.runs.require(runId);
      const watched = watchedAddressesOf(reader.setup.config);
      const ownSite = reader.setup.config.publish.site;
      const input = {
        ...requestOf(query),
        runId,
        host: host === undefined ? undefined : hostOf(host),
        watched,
        ownSite,
      };
      return runJob({ name: "sources", input, snapshotInputs: snapshotInputsOf(reader) });
    },
  };
}

/** A pasted address stands for its host. */
function hostOf(typed: string): string {
  // Read as an address, a part of a name such as `365` would become an IP address.
  if (/^[\w-]+$/.test(typed)) return typed.toLowerCase();
  const address = addressOf(typed.trim());
  if (!address)
    throw new Refusal(`${shown(typed)} is not a host. Give one such as example.org, or a part of a name such as odds.`);
  return address.host;
}
