// The changelog's entries, for readers.
import type { ReactNode } from "react";
import * as z from "zod";
import type { ChangelogEntry } from "../../contract/records.js";
import type { CodedChange } from "../../record/codes/change-codes.js";
import { methodologyChangelog } from "../../record/facts/methodology-changelog.js";
import { correctionReason } from "../../record/legacy/corrections.js";
import { type Message, message } from "../../text/message.js";
import { asWritten } from "../components/page.js";
import type { Words } from "../language/words.js";
import { promptNames, ruleMeaningOf, ruleValueWords } from "../rule-meanings.js";
import { valueAt } from "../value-at.js";
import { correctionMeanings, firstCorrections } from "./corrections.js";
import { dateParam, keyParam, type News, news, type Readings, readCoded, reading } from "./reading.js";
import { reasonSentence } from "./voids.js";

const shippedChanges: Record<string, Message> = {
  sweep_is_main_metric: message("The daily sweep became the main measure, and round 1 a pre-season exhibition"),
  failures_void_rounds: message("A technical fault voids the round, and a check runs before play"),
  best_models_play: message("Each lab’s best model, at its highest reasoning setting, replaced the default one"),
  agents_sandboxed: message("Agents run inside a sandbox"),
  default_limit_set: message("By default, a bet pays at most 5¢ above the best price on offer"),
  favourites_skipped: message("Markets whose favourite costs over 85¢ are skipped"),
  categories_capped: message("No category takes more than 40% of a week’s rounds"),
};

const correctionTitles = {
  scoring: message("Release {release} corrected the scoring, for the whole record"),
  play: message("Release {release} corrected the rules of play, from this day on"),
};

const ruleValue = z.union([z.number(), z.boolean()]);
const contestantParam = z.object({
  name: z.string(),
  color: z.string(),
  cli: z.string(),
  model: z.string(),
  model_id: z.string(),
  reasoning: z.string().nullable(),
});

type Contestant = z.infer<typeof contestantParam>;

const contestantFields: [label: Message, wordsOf: (contestant: Contestant) => string | null][] = [
  [message("Name"), ({ name }) => name],
  [message("Model"), ({ model, model_id }) => (model === model_id ? model : `${model} (${model_id})`)],
  [message("Program"), ({ cli }) => cli],
  [message("Reasoning"), ({ reasoning }) => reasoning],
  [message("Colour"), ({ color }) => color],
];

const changeReadings: Readings<CodedChange, News> = {
  contestant_changed: reading({ from: contestantParam.nullable(), to: contestantParam.nullable() }, contestantNews),
  cli_version_changed: reading(
    { name: z.string(), cli: z.string(), from: z.string(), to: z.string() },
    ({ name, cli, from, to }, words) =>
      news(
        words.say("{name}’s program changed version", { name }),
        [],
        [changePoint(asWritten(cli, words), asWritten(from, words), asWritten(to, words), words)],
      ),
  ),
  roster_reordered: reading({ agents: z.array(z.string()) }, ({ agents }, words) =>
    news(words.say("The agents are listed in a new order"), [asWritten(agents.join(", "), words)]),
  ),
  seasons_changed: reading({ dates: z.array(dateParam), reason: z.string().optional() }, ({ dates, reason }, words) =>
    news(words.say("The operator set the dates of the seasons"), [
      ...seasonSentences(dates, words),
      reason && reasonSentence(reason, words),
    ]),
  ),
  rules_amended: reading(
    {
      rules: z.array(z.object({ rule: z.string(), from: ruleValue, to: ruleValue })),
      reworded_prompts: z.array(z.string()),
      reason: z.string(),
    },
    ({ rules, reworded_prompts, reason }, words) =>
      news(
        words.say("The operator amended the rules"),
        [reasonSentence(reason, words)],
        [
          ...rules.map(({ rule, from, to }) =>
            changePoint(ruleMeaningOf(rule, words), ruleValueWords(from, words), ruleValueWords(to, words), words),
          ),
          ...reworded_prompts.map((key) => {
            const name = valueAt(promptNames, key);
            return words.rich("Reworded: {prompt}", { prompt: name ? words.say(name) : asWritten(key, words) });
          }),
        ],
      ),
  ),
  rules_corrected: reading(
    { release: z.string(), scope: keyParam(correctionTitles), corrections: z.array(z.string()) },
    ({ release, scope, corrections }, { say }) => {
      const meanings = corrections.flatMap((name) => valueAt(correctionMeanings, name) ?? []);
      if (meanings.length < corrections.length) return null;
      return news(
        say(correctionTitles[scope], { release }),
        [],
        meanings.map((meaning) => say(meaning)),
      );
    },
  ),
};

export type Change = Omit<ChangelogEntry, "date" | "source">;

/** One that cannot be read from its code is given as it was written. */
export function changeNews(entry: Change, words: Words): News {
  const { change, reason } = entry;
  const shipped = valueAt(shippedChanges, methodologyChangelog.find((each) => each.change === change)?.code ?? "");
  if (shipped && reason === null) return news(words.say(shipped));
  return (
    readCoded(changeReadings, withFirstCorrections(entry), words) ??
    news(asWritten(change, words), [
      reason && words.rich("The reason on record: “{reason}”", { reason: asWritten(reason, words) }),
    ])
  );
}

export function seasonSentences(dates: string[], { say, longDate }: Words): string[] {
  if (dates.length === 0) return [say("Season 1 has no date yet, so all play is practice.")];
  return dates.map((date, index) => say("Season {season}: from {date}.", { season: index + 1, date: longDate(date) }));
}

/** Gives the two entries of the upgrade to release 0.2.0 the code that they would have today. */
function withFirstCorrections(entry: Change): Change {
  if (entry.code || entry.reason !== correctionReason) return entry;
  const scope = /^(Scoring, for the whole record|Play, from this day on):/.exec(entry.change)?.[1];
  if (!scope) return entry;
  const key = scope.startsWith("Scoring") ? "scoring" : "play";
  const params = { release: "0.2.0", scope: key, corrections: Object.keys(firstCorrections[key]) };
  return { ...entry, code: "rules_corrected", params };
}

function contestantNews({ from, to }: Record<"from" | "to", Contestant | null>, words: Words): News | null {
  const { say } = words;
  const only = to ?? from;
  if (!only) return null;
  const { name } = only;
  if (!from || !to) {
    const setup = [only.cli, only.model_id, only.reasoning].filter(Boolean).join(", ");
    const title = to ? say("{name} joined the benchmark", { name }) : say("{name} left the benchmark", { name });
    return news(title, [asWritten(setup, words)]);
  }
  const points = contestantFields.flatMap(([label, wordsOf]) => {
    const [before, after] = [wordsOf(from) ?? "–", wordsOf(to) ?? "–"];
    return before === after ? [] : [changePoint(say(label), asWritten(before, words), asWritten(after, words), words)];
  });
  return news(say("The operator changed {name}’s settings", { name }), [], points);
}

function changePoint(label: ReactNode, before: ReactNode, after: ReactNode, { rich }: Words): ReactNode {
  return rich("{label}: {before} → {after}", { label, before, after });
}
