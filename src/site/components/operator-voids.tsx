// What the operator took out of the tables, as it is said beside them.
import type { ReactElement } from "react";
import type { SweepVoids } from "../data/standings.js";
import type { Words } from "../language/words.js";
import { sitePaths } from "../paths.js";
import { Link, useWords } from "./page.js";

export function OperatorVoids({ voids }: { voids: SweepVoids }): ReactElement | null {
  return <WithReasons text={sweepVoidsSentences(voids, useWords())} />;
}

/** A void round's bets are not public, so there is no order without it. */
export function VoidedRounds({ count }: { count: number }): ReactElement | null {
  const text = useWords().say(
    "The operator voided {count, plural, one {# round} other {# rounds}}, which this table leaves out.",
    { count },
  );
  return count > 0 ? <WithReasons text={text} /> : null;
}

function WithReasons({ text }: { text: string }): ReactElement | null {
  const { say } = useWords();
  if (!text) return null;
  return (
    <p>
      {text} <Link to={sitePaths.incidents}>{say("See the reasons.")}</Link>
    </p>
  );
}

/** Empty if the operator has voided and excused nothing. */
export function sweepVoidsSentences(voids: SweepVoids, words: Words): string {
  const { say } = words;
  const { sweeps, markets, excuses, order, dropped } = voids;
  const sentences = [
    sweeps > 0 && say("The operator voided {count, plural, one {# sweep} other {# sweeps}}.", { count: sweeps }),
    markets > 0 &&
      say("The operator voided {count, plural, one {# question} other {# questions}}.", { count: markets }),
    excuses > 0 &&
      say("The operator excused an agent from a sweep {count, plural, one {once} other {# times}}.", {
        count: excuses,
      }),
    order && otherOrderSentence(order, dropped, words),
  ];
  return sentences.filter(Boolean).join(" ");
}

function otherOrderSentence(order: string[], dropped: string[], { say, list }: Words): string {
  const values = { order: order.join(", "), names: list(dropped) };
  if (order.length === 0) return say("Without that, no agent has a rank.");
  if (dropped.length === 0) return say("Without that, the order is {order}.", values);
  return say("Without that, the order is {order}, with no rank for {names}.", values);
}
