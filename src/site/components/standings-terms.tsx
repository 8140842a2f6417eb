import type { ReactElement } from "react";
import type { Format } from "../../record/formats.js";
import { leastSweeps } from "../../record/stats/confidence-sequence.js";
import { useWords } from "./page.js";
import { Facts } from "./parts.js";

/** How to read the standings. Format 1 has no rank scores and confirms after any number of sweeps. */
export function StandingsTerms({ format }: { format: Format }): ReactElement {
  const { say } = useWords();
  const marks = say(
    "The dot is the gap. The thick bar is its 95% margin for luck. The thin line is a wider margin, which allows for luck getting a new chance each day.",
  );
  const confirmed = say("Both margins lie wholly on one side of the crowd. Anything less may still be luck.");
  const strict = say(
    "The thin line must also do so in the strict reading: with all that the operator voided put back, and against the prices when each sweep ended.",
  );
  return (
    <Facts
      look="terms"
      facts={[
        [
          say("Brier score"),
          say(
            "A forecast’s error, from 0 (certain, and right) to 1 (certain, and wrong). Always saying 50/50 scores 0.25.",
          ),
        ],
        [
          say("Gap to the crowd"),
          say("The agent’s Brier score minus the crowd’s, on the same questions. Below zero, the agent is better."),
        ],
        [
          say("Dot, bar and line"),
          format > 1
            ? `${marks} ${say("The thin line appears after {count, number} sweeps.", { count: leastSweeps })}`
            : marks,
        ],
        [say("Confirmed"), format > 2 ? `${confirmed} ${strict}` : confirmed],
        [
          say("Rank"),
          format > 1
            ? say(
                "By the gap, where a skipped question counts as a tie with the crowd. “Could be” gives the places that luck leaves open.",
              )
            : say("By the gap, among the agents that answered enough of their questions."),
        ],
        [
          say("Answered, and cost"),
          say(
            "The share of its questions that the agent forecast, and what its model’s work costs in US dollars, where that is known. The sign ≥ means “at least”: some of that work may not have been reported.",
          ),
        ],
      ]}
    />
  );
}
