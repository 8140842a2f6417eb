// The incidents that are about the engine, its home, or something that it depends on.

import type { Cause } from "../../contract/failure.js";
import type { VoidCause } from "../../contract/records.js";
import { isoOf } from "../../contract/units.js";
import { formatCount } from "../../text/format.js";
import type { CodeTable } from "./code-table.js";
import type { IncidentWords } from "./play-incidents.js";
import { publicAccountOf } from "./void-codes.js";

type Recovery = {
  rounds: number;
  sweeps: number;
  last_export_at_ms: number;
  has_live_bets: boolean;
  lost_void_rounds: number;
  lost_transcripts: number;
};

export const serviceIncidentCodes = {
  self_check_failed: ({ cause, name }: { cause: Cause; agent: string | null; name: string | null }) => ({
    cause,
    title: publicAccountOf(cause, name ?? "any agent"),
    what: "The self-check failed, so no round started. A sweep needs only the sandbox, the venue and the contestants that pass.",
    fix: "The check is retried, and play goes on by itself when it passes.",
  }),
  agent_not_answering: ({ agent, name, runs }: { agent: string; name: string; runs: number }) => ({
    cause: "model",
    title: `${name} has no bet or forecast in ${runs} runs in a row`,
    what: "No fault of the infrastructure explains it, so its forfeits and misses count. Play goes on.",
    fix: `The operator can find the fault with \`pitboss try ${agent}\`. This closes at its next bet or forecast in real play.`,
  }),
  void_streak: ({ cause }: { cause: VoidCause }) => ({
    cause,
    title: "Rounds keep being voided",
    what: "Infrastructure has voided several rounds in a row.",
    fix: "New rounds wait ever longer, until one succeeds.",
  }),
  exchange_unavailable: () => ({
    cause: "venue",
    title: "The exchange is not available",
    what: "The exchange did not answer as it should, so new rounds and results waited.",
    fix: "Play goes on by itself when the exchange is back.",
  }),
  engine_fault: () => ({
    cause: "engine",
    title: "The engine could not do its work",
    what: "A fault of the engine or its store held up play. Nothing that had been recorded was lost.",
    fix: "The engine tries again, and voids any round that the fault interrupted.",
  }),
  clock_untrusted: () => ({
    cause: "engine",
    title: "The system clock cannot be trusted",
    what: "The machine's clock jumped or was wrong, so play waited. Deadlines do not depend on it.",
    fix: "Play goes on once the clock is right and steady, or when the operator accepts it with `pitboss resume`.",
  }),
  clock_ran_ahead: ({ latest_at_ms }: { latest_at_ms: number }) => ({
    cause: "engine",
    title: "The system clock ran ahead",
    what: `Some lines of the ledger are dated too late, up to ${isoOf(latest_at_ms)}.`,
    fix: "The clock is right again. The lines keep their dates, and their order is not affected.",
  }),
  configuration_unusable: () => ({
    cause: "operator",
    title: "The configuration cannot be used",
    what: "A change to the configuration could not be read. The last good one stayed in force.",
    fix: "It ends when the file is corrected.",
  }),
  home_files_lost: () => ({
    cause: "engine",
    title: "The engine's files were deleted or replaced",
    what: "A file that the running engine needs was taken from its home, so the engine stopped.",
    fix: "The operator starts it again. If the file was the store, the engine has saved a copy.",
  }),
  store_lost: () => ({
    cause: "engine",
    title: "The home had lost its store, so play is paused",
    what: "The engine had run here before, but found no record.",
    fix: "Restore a backup into a new home, or begin a new record with `pitboss resume`.",
  }),
  home_restored: (recovery: Recovery) => ({
    cause: "engine",
    title: "The home was restored from a backup",
    what: `${formatCount(recovery.rounds, "round")} and ${formatCount(recovery.sweeps, "sweep")} were taken back from the published record. Not recovered: ${notRecoveredWords(recovery)}.`,
    fix: "The ledger goes on from its published head, and every published figure stands.",
  }),
  publishing_failing: () => ({
    cause: "engine",
    title: "Publishing is failing",
    what: "New seals and results have not reached the site. A seal counts as published only when it has.",
    fix: "Publishing is retried until it succeeds.",
  }),
  alerts_failing: () => ({
    cause: "engine",
    title: "Alerts are failing",
    what: "The operator's alert command failed, so the operator may not have heard of other incidents.",
    fix: "Each alert is retried until it gets through.",
  }),
  timestamps_failing: ({ authority }: { authority: string }) => ({
    cause: "engine",
    title: `Timestamps from ${authority} are failing`,
    what: `The authority ${authority} has not stamped the newest play for an hour. Play and publishing go on.`,
    fix: "It is asked again until it answers. Its next stamp covers all that came before, at that later time.",
  }),
  live_bets_waiting: () => ({
    cause: "operator",
    title: "Live bets are waiting to be settled",
    what: "Orders were changed to paper before every live bet had been confirmed and redeemed. Scores are not affected.",
    fix: 'They are kept, and are settled once [venue] has orders = "live" again.',
  }),
  redeeming_failing: ({ retry_days }: { retry_days: number }) => ({
    cause: "venue",
    title: "Winnings cannot be redeemed",
    what: "The exchange has not paid out a winning bet for a day. Scores come from Pitboss's own records, and stand.",
    fix: `Redeeming is retried for ${retry_days} days.`,
  }),
  redeeming_abandoned: ({ agent, market_id, days }: { agent: string; market_id: string; days: number }) => ({
    cause: "venue",
    title: "Pitboss gave up on redeeming winnings",
    what: `The exchange did not pay out to ${agent} on market ${market_id} in ${days} days. Scores come from Pitboss's own records, and stand.`,
    fix: "The winnings can still be claimed on the exchange, by hand.",
  }),
} satisfies CodeTable<IncidentWords>;

export function notRecoveredWords(recovery: Recovery): string {
  const { lost_void_rounds: rounds, lost_transcripts: transcripts } = recovery;
  return [
    `anything after the last export, of ${isoOf(recovery.last_export_at_ms)}`,
    `the order keys and unclaimed winnings of ${recovery.has_live_bets ? "the" : "any"} live bets since the backup, which must be claimed by hand`,
    rounds > 0 && `the bets of ${formatCount(rounds, "void round")}, whose voids can no longer be reversed`,
    transcripts > 0 && `${formatCount(transcripts, "transcript")} that had left the site, now withdrawn for good`,
    "each run's own usage, for which its share of the published totals stands in, and the private evidence of incidents",
  ]
    .filter(Boolean)
    .join("; ");
}
