// What a reader must know before taking a verdict for one on AI agents under the methodology's rules.
import type { ReactElement } from "react";
import type { BaselineStrategy } from "../../contract/contestant.js";
import type { PublicContestant } from "../../record/facts/contestant.js";
import { type Message, message } from "../../text/message.js";
import type { Words } from "../language/words.js";
import { sitePaths } from "../paths.js";
import { valueAt } from "../value-at.js";
import { Link, usePlace, useWords } from "./page.js";
import { Notice } from "./parts.js";

export type Entrant = Pick<PublicContestant, "cli" | "name" | "model">;

const baselineHabits: Record<BaselineStrategy, Message> = {
  favourite: message("{name} copies the market."),
  longshot: message("{name} leans to the outsider."),
  noisy: message("{name} adds noise to the market."),
  coin: message("{name} always says 50/50."),
};

/** Beside a name, on a page or card that is in English alone. */
export const baselineMark = "a baseline, no AI";

export function isBaseline({ cli }: Entrant): boolean {
  return cli === "baseline";
}

/** Empty if none of them is a baseline. */
export function baselineSentences(entrants: Entrant[], { say }: Words): string {
  const habits = entrants
    .filter(isBaseline)
    .map(({ name, model }) => say(valueAt(baselineHabits, model) ?? message("{name} follows a fixed rule."), { name }));
  if (habits.length === 0) return "";
  return [say("The following are baselines: no AI, but fixed rules for comparison."), ...habits].join(" ");
}

export function Baselines({ entrants }: { entrants: Entrant[] }): ReactElement | null {
  const sentences = baselineSentences(entrants, useWords());
  return sentences ? <p className="about">{sentences}</p> : null;
}

export function OtherRules(): ReactElement | null {
  const { masthead, words } = usePlace();
  if (masthead.hasStandardRules) return null;
  return (
    <Notice>
      {words.say("This benchmark does not play by the standard rules.")}{" "}
      <Link to={sitePaths.methodology} anchor="differences">
        {words.say("See how it differs.")}
      </Link>
    </Notice>
  );
}
