// The incidents of the benchmark's own machine, or of something that it depends on, for readers.
import * as z from "zod";
import type { CodedBy } from "../../record/codes/code-table.js";
import type { serviceIncidentCodes } from "../../record/codes/service-incidents.js";
import { asWritten } from "../components/page.js";
import { causeWords } from "../labels.js";
import { countParam, keyParam, type News, news, type Readings, reading, timeParam } from "./reading.js";
import { causeParam } from "./voids.js";

const recovery = {
  rounds: countParam,
  sweeps: countParam,
  last_export_at_ms: timeParam,
  has_live_bets: z.boolean(),
  lost_void_rounds: countParam,
  lost_transcripts: countParam,
};

export const serviceIncidentReadings: Readings<CodedBy<typeof serviceIncidentCodes>, News> = {
  self_check_failed: reading({ cause: causeParam, name: z.string().nullable() }, ({ cause, name }, { say }) =>
    news(
      name === null ? say("The check before play failed") : say("The check before play failed for {name}", { name }),
      [
        say("Cause: {cause}.", { cause: say(causeWords[cause]) }),
        say("No round starts until it passes. A sweep can go ahead with the agents that pass."),
      ],
    ),
  ),
  agent_not_answering: reading({ name: z.string(), runs: countParam }, ({ name, runs }, { say }) =>
    news(say("{name} gave no bet or forecast {runs, plural, one {# time} other {# times}} in a row", { name, runs }), [
      say("No fault of the benchmark explains it, so these misses count against the agent."),
    ]),
  ),
  void_streak: reading({ cause: keyParam(causeWords) }, ({ cause }, { say }) =>
    news(say("Faults voided several rounds in a row"), [
      say("Cause: {cause}.", { cause: say(causeWords[cause]) }),
      say("New rounds wait ever longer, until one succeeds."),
    ]),
  ),
  exchange_unavailable: reading({}, (_, { say }) =>
    news(say("The exchange was not available"), [say("New rounds and results had to wait.")]),
  ),
  engine_fault: reading({}, (_, { say }) =>
    news(say("A fault of the benchmark held up play"), [
      say("Nothing on record was lost. Any round that it interrupted is void."),
    ]),
  ),
  clock_untrusted: reading({}, (_, { say }) =>
    news(say("The benchmark’s clock jumped or was wrong"), [
      say("Play had to wait. The agents’ time limits do not depend on this clock."),
    ]),
  ),
  clock_ran_ahead: reading({ latest_at_ms: timeParam }, ({ latest_at_ms }, { say, moment }) =>
    news(say("The benchmark’s clock ran ahead"), [
      say("Some entries in the record are dated too late, up to {moment}. Their order is right.", {
        moment: moment(latest_at_ms),
      }),
    ]),
  ),
  configuration_unusable: reading({}, (_, { say }) =>
    news(say("The operator’s new settings could not be read"), [say("The last good settings stayed in force.")]),
  ),
  home_files_lost: reading({}, (_, { say }) =>
    news(say("The benchmark stopped"), [say("A file that it needs was deleted or replaced while it ran.")]),
  ),
  store_lost: reading({}, (_, { say }) =>
    news(say("The benchmark lost its database"), [say("It had run before but found no record, so it paused play.")]),
  ),
  home_restored: reading(recovery, (params, { say, moment }) => {
    const { rounds, sweeps, lost_void_rounds: voids, lost_transcripts: transcripts } = params;
    return news(
      say("The benchmark was restored from a backup"),
      [
        say(
          "{rounds, plural, one {# round} other {# rounds}} and {sweeps, plural, one {# sweep} other {# sweeps}} were recovered from the published record, and every published figure stands. These were lost:",
          { rounds, sweeps },
        ),
      ],
      [
        say("Anything after {moment}", { moment: moment(params.last_export_at_ms) }),
        voids > 0 &&
          say("The bets of {voids, plural, one {# void round} other {# void rounds}}, which must now stay void", {
            voids,
          }),
        transcripts > 0 &&
          say("{transcripts, plural, one {# transcript} other {# transcripts}} that had left the site", {
            transcripts,
          }),
        params.has_live_bets && say("The means to collect the winnings of recent live bets automatically"),
        say("The cost of each recovered run, which is now estimated, and private notes on incidents"),
      ].filter(Boolean),
    );
  }),
  publishing_failing: reading({}, (_, { say }) =>
    news(say("Publishing failed"), [
      say("New seals and results did not reach the site. A seal counts as published only once it has."),
    ]),
  ),
  alerts_failing: reading({}, (_, { say }) =>
    news(say("Alerts did not reach the operator"), [say("The operator may not have heard of other incidents.")]),
  ),
  timestamps_failing: reading({ authority: z.string() }, ({ authority }, words) =>
    news(words.rich("Timestamps from {authority} failed", { authority: asWritten(authority, words) }), [
      words.say("It left the newest play unstamped for an hour. Its next stamp covers that play, but at a later time."),
    ]),
  ),
  live_bets_waiting: reading({}, (_, { say }) =>
    news(say("Live bets were left unsettled"), [
      say("The operator changed to bets on paper before every live bet was settled. Scores are not affected."),
    ]),
  ),
  redeeming_failing: reading({ retry_days: countParam }, ({ retry_days: days }, { say }) =>
    news(say("The exchange was late in paying out a bet"), [
      say("The benchmark keeps asking for {days, plural, one {# day} other {# days}}. Scores are not affected.", {
        days,
      }),
    ]),
  ),
  redeeming_abandoned: reading(
    { agent: z.string(), market_id: z.string(), days: countParam },
    ({ agent, days }, words) =>
      news(words.say("The exchange did not pay out a bet"), [
        words.rich(
          "The benchmark gave up on {agent}’s winnings from one bet after {days, plural, one {# day} other {# days}}. Scores are not affected.",
          { agent: asWritten(agent, words), days },
        ),
      ]),
  ),
};
