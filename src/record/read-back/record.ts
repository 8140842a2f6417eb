import { toMs } from "../../contract/units.js";
import type { Documents } from "../documents/documents.js";
import { listedDuel } from "../documents/duels.js";
import { auditDocument, listedChange, listedIncident } from "../documents/governance.js";
import { usageRows } from "../documents/metrics.js";
import { listedContestant } from "../facts/contestant.js";
import { publishedRuleBook } from "../facts/rule-book.js";
import type { PublicSweep } from "../facts/sweep.js";
import type { Format } from "../formats.js";
import { arithmeticByFormat } from "../legacy/arithmetic.js";
import { withChangeSources } from "../legacy/format-1.js";
import type { PublicRecord } from "../public-record.js";

/** The record that an export's facts give, with its rounds and sweeps already read. No derived figure is read. */
export function readRecord(
  format: Format,
  documents: Documents,
  play: Pick<PublicRecord, "rounds" | "sweeps">,
): PublicRecord {
  const { methodology, metrics } = documents;
  const { operator, site, disclosure, transcript_days = null, transcripts_since = null } = methodology;
  const { languages = ["en"], source = null } = methodology;
  const changelog = methodology.changelog.map(listedChange.read);
  return {
    ...play,
    sweepOn: (date) => play.sweeps.find((sweep) => sweep.date === date) as PublicSweep,
    format,
    arithmetic: arithmeticByFormat[format],
    generator: methodology.generator ?? "",
    takenAtMs: toMs(metrics.generated_at),
    rehearsal: methodology.rehearsal,
    ruleBook: publishedRuleBook.read(methodology),
    season: methodology.current_season,
    changelog: format === 1 ? withChangeSources(changelog) : changelog,
    correctedOn: methodology.corrected_on ?? null,
    publisher: { operator, site, disclosure, transcriptDays: transcript_days, languages, source },
    transcriptsSinceMs: transcripts_since === null ? null : toMs(transcripts_since),
    roster: methodology.roster.map(listedContestant.read),
    everyContestant: [...methodology.roster, ...methodology.former_contestants].map(listedContestant.read),
    duels: metrics.launch_day_duels.map(listedDuel.read),
    incidents: documents.incidents.map(listedIncident.read),
    audit: auditDocument.read(documents.audit),
    spending: usageRows.read(metrics.usage),
  };
}
