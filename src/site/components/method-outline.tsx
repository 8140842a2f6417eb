// The methodology in a dozen short paragraphs. An older format's outline leaves out the rules that it did not have.
import type { ReactElement } from "react";
import type { Rules } from "../../contract/rules.js";
import { leastSweeps } from "../../record/stats/confidence-sequence.js";
import { formatCents, formatPercent } from "../../text/format.js";
import type { Optional } from "../../text/phrases.js";
import type { Words } from "../language/words.js";
import { sitePaths } from "../paths.js";
import { earlySignTerms } from "./early-signs.js";
import { spaced } from "./news.js";
import { linkTo, useWords } from "./page.js";
import { Facts, type LabelledValue } from "./parts.js";

export function MethodOutline({ rules, format }: { rules: Rules; format: number }): ReactElement {
  const words = useWords();
  const facts = [
    ...forecastFacts(rules, words),
    ...verdictFacts(rules, format, words),
    ...(format > 2 ? earlySignTerms(words) : []),
    ...playFacts(rules, words),
  ];
  return <Facts look="list" facts={facts} />;
}

function timeLimitWords(seconds: number, { say }: Words): string {
  const limit =
    seconds % 60 === 0
      ? say("{count, plural, one {# minute} other {# minutes}}", { count: seconds / 60 })
      : say("{count, plural, one {# second} other {# seconds}}", { count: seconds });
  return say("Time allowed: {limit}.", { limit });
}

function forecastFacts(rules: Rules, words: Words): LabelledValue[] {
  const { say, figure } = words;
  return [
    [
      say("Agents"),
      say(
        "Each agent is a model inside its own command-line program, which runs in a fresh sandbox and may research on the web. All start together, on one clock.",
      ),
    ],
    [
      say("Questions"),
      say(
        "Open prediction markets that close in {minutes, plural, one {# minute} other {# minutes}} to {days, plural, one {# day} other {# days}}, whose favourite costs at most {price}, and that are not about death, violence or disaster.",
        {
          minutes: rules.min_minutes_to_close,
          days: rules.max_days_to_close,
          price: figure(formatCents(rules.max_favourite_price)),
        },
      ),
    ],
    [
      say("The sweep"),
      spaced([
        say(
          "Each day at {time} UTC, every agent gives a chance to each outcome of the same questions, up to {count, number} of them.",
          { time: `${String(rules.sweep_hour_utc).padStart(2, "0")}:00`, count: rules.sweep_markets },
        ),
        timeLimitWords(rules.sweep_seconds, words),
        say("The forecasts are then sealed and published. The crowd’s forecast is the market’s price at the sweep."),
      ]),
    ],
    [
      say("Scoring"),
      say(
        "A forecast’s Brier score is half the sum of its squared errors over the outcomes. Saying 70% scores 0.09 if the thing happens, and 0.49 if it does not. An agent’s gap is its mean score minus the crowd’s on the same questions. A market that splits 50/50, is cancelled, or had resolved before the seal is not scored.",
      ),
    ],
  ];
}

function verdictFacts(rules: Rules, format: number, { say, figure }: Words): Optional<LabelledValue>[] {
  const events = rules.confirm_min_events;
  return [
    [
      say("Rank"),
      spaced([
        say("Agents rank by their gap."),
        format > 1 && say("A skipped question counts as a tie with the crowd, so skipping gains nothing."),
        say("An agent that answers under {share} of its questions has no rank.", {
          share: figure(formatPercent(rules.min_coverage)),
        }),
      ]),
    ],
    format > 2 && [
      say("Answered"),
      spaced([
        say(
          "The share of its questions that an agent forecast, leaving out those lost to a fault that the benchmark saw.",
        ),
        say("Neither an excuse nor an agent’s own report of an outage raises the share that it answered."),
      ]),
    ],
    [
      say("Confirmation"),
      spaced([
        say(
          "A 95% margin for luck (a bootstrap interval) gives a first verdict. But a margin that is read every day will sooner or later mislead by chance. So a verdict is confirmed only by a wider margin (a confidence sequence), which allows for daily reading.",
        ),
        say("It counts each event once, and needs {events, plural, one {# event} other {# events}}.", { events }),
        format > 1 && say("It also needs {count, number} sweeps.", { count: leastSweeps }),
      ]),
    ],
    format > 2 && [
      say("The strict reading"),
      say(
        "The wider margin is worked out a second time, with the operator’s voids and excuses undone, and with the crowd’s prices from the end of each sweep. Nothing is confirmed unless both agree. So no claim comes from the operator’s choices, or from copying a later price.",
      ),
    ],
    format > 1 && [
      say("Head to head"),
      say(
        "Two agents are compared on the questions that both answered, by the same kind of margin, widened so that all pairs share one 5% chance of a false claim. A claim is about the questions so far, and can lapse.",
      ),
    ],
  ];
}

function playFacts(rules: Rules, words: Words): LabelledValue[] {
  const { say, rich } = words;
  return [
    [
      say("Betting"),
      spaced([
        say(
          "In up to {rounds, plural, one {# round} other {# rounds}} a day, each agent bets {stake, plural, one {# token} other {# tokens}} on one market.",
          { rounds: rules.rounds_per_day, stake: rules.stake },
        ),
        timeLimitWords(rules.bet_seconds, words),
        say(
          "No bet in time is a forfeit. Pre-season rounds, high-stakes rounds and summoned rounds are exhibitions, and are in no table.",
        ),
      ]),
    ],
    [
      say("Started by hand"),
      say(
        "The operator may start the day’s sweep, or a regular round on an eligible market, in place of the schedule. Such play counts like any other, and its page says that the operator started it.",
      ),
    ],
    [
      say("Faults"),
      rich(
        "An outage, a failed login or a usage limit voids a round for everyone, and is never counted as a missed forecast. Each is a public <link>incident</link>, as is every void by the operator. A void round is not scored and its picks leave this site, but earlier copies keep them.",
        { link: linkTo(sitePaths.incidents) },
      ),
    ],
  ];
}
