// The distance from the crowd, the wait for a verdict and the early sign. An export before format 3 has none of them.

import type { ReactElement, ReactNode } from "react";
import type { Verdict, Wait } from "../../contract/standings.js";
import type { ForecastFigures } from "../../record/figures/forecasts.js";
import { formatDistance, formatGapToClose } from "../../text/early-signs.js";
import { type Message, message } from "../../text/message.js";
import type { Standing } from "../data/standings.js";
import {
  earlySideIn,
  earlySignLimit,
  hasWait,
  scoredSweepsOf,
  siteStanceOf,
  stanceWords,
  waitWords,
} from "../early-signs.js";
import type { Words } from "../language/words.js";
import { useWords } from "./page.js";
import { AgentLink, Facts, type LabelledValue, Section, WithNote } from "./parts.js";
import { type Column, Table } from "./table.js";

type Scored = Standing & { accuracy: ForecastFigures & { distanceFromCrowd: number; vsCrowd: Wait } };

export const waitHead = message("Verdict at this rate");
export const waitMeaning = message(
  "How many more daily sweeps a confirmed verdict would take, if the results went on as they have. It is an estimate, and no promise of a win.",
);

const signWords: Record<Verdict, Message> = {
  better: message("good"),
  worse: message("bad"),
  inconclusive: message("unclear"),
};

const signs: { head: Message; meaning: Message[]; cell(standing: Scored): ReactNode }[] = [
  {
    head: message("Distance from the crowd"),
    meaning: [
      message(
        "How far its forecasts are from the market’s prices, on average: saying 55% where the crowd says 50% is 5 points. A copy cannot beat the crowd.",
      ),
    ],
    cell: (standing) => <Distance {...standing} />,
  },
  {
    head: waitHead,
    meaning: [waitMeaning],
    cell: (standing) => (
      <WaitForVerdict
        wait={standing.accuracy.vsCrowd}
        scoredSweeps={scoredSweepsOf(standing)}
        isRetired={standing.contestant.isRetired}
      />
    ),
  },
  {
    head: message("Early sign"),
    meaning: [
      message(
        "The gap to the crowd, scored against each market’s last price in place of its result. Below zero, the market moved towards the agent.",
      ),
      earlySignLimit,
    ],
    cell: ({ accuracy }) => <EarlySign {...accuracy} />,
  },
];

/** A table for several agents, and a row of figures for one. */
export function EarlySignsSection({ standings }: { standings: Standing[] }): ReactElement | null {
  const words = useWords();
  const { say } = words;
  const rows = standings.filter(hasEarlySigns);
  const [first] = rows;
  if (!first) return null;
  const title = say("Before a verdict");
  return (
    <Section
      title={title}
      about={say("A verdict can take months. These figures come sooner, and have no part in any rank or verdict.")}
    >
      {standings.length === 1 ? (
        <Facts look="figures" facts={signs.map(({ head, cell }) => [say(head), cell(first)])} />
      ) : (
        <Table
          label={title}
          stacked
          rows={rows}
          columns={[
            {
              head: say("Agent"),
              cell: ({ contestant: { key, name, color } }) => <AgentLink agent={key} name={name} color={color} />,
            },
            ...signs.map(({ head, cell }): Column<Scored> => ({ head: say(head), kind: "wide", cell })),
          ]}
        />
      )}
      <Facts look="terms" facts={earlySignTerms(words)} />
    </Section>
  );
}

export function earlySignTerms({ say }: Words): LabelledValue[] {
  return signs.map(({ head, meaning }) => [say(head), meaning.map((each) => say(each)).join(" ")]);
}

function hasEarlySigns(standing: Standing): standing is Scored {
  const { accuracy } = standing;
  return !!accuracy?.vsCrowd && accuracy.distanceFromCrowd !== null && hasWait(accuracy.vsCrowd);
}

function Distance({ accuracy: { distanceFromCrowd }, contestant }: Scored): ReactElement {
  const { say, figure } = useWords();
  return (
    <WithNote note={say(stanceWords[siteStanceOf(distanceFromCrowd, contestant)])}>
      {say("{distance} points", { distance: figure(formatDistance(distanceFromCrowd)) })}
    </WithNote>
  );
}

export function WaitForVerdict({
  wait,
  scoredSweeps,
  isRetired,
}: {
  wait: Wait;
  scoredSweeps: number;
  isRetired: boolean;
}): ReactElement {
  const [text, why] = waitWords(wait, scoredSweeps, isRetired, useWords());
  return <WithNote note={why}>{text}</WithNote>;
}

function EarlySign(accuracy: ForecastFigures): ReactElement {
  const { say, figure } = useWords();
  const { vsClose } = accuracy;
  const side = earlySideIn(accuracy);
  if (!vsClose || !side)
    return (
      <WithNote note={vsClose ? say(stanceWords.copy) : say("no last prices were seen")}>{say("no sign")}</WithNote>
    );
  const note = say("{gap}, on {count, plural, one {# question} other {# questions}}", {
    gap: figure(formatGapToClose(vsClose.meanDiff)),
    count: vsClose.n,
  });
  return <WithNote note={note}>{say(signWords[side])}</WithNote>;
}
