import type { ReactElement } from "react";
import type { DuelJson } from "../../record/documents/duels.js";
import type { ForecastFigures } from "../../record/figures/forecasts.js";
import type { ModelSpell } from "../../record/stats/agent-profile.js";
import { noFigure } from "../../text/format.js";
import { sweepPath } from "../paths.js";
import { each, linkTo, useWords } from "./page.js";
import { Section } from "./parts.js";
import { Table } from "./table.js";

interface ModelsProps {
  byModel: ForecastFigures["byModel"];
  spells: ModelSpell[];
  duels: DuelJson[];
}

export function ModelsSection({ byModel, spells, duels }: ModelsProps): ReactElement | null {
  const { say, count, score, gap, shortDate } = useWords();
  if (spells.length === 0 && !duels.some(({ date }) => date)) return null;
  const recordOf = (model: string): ModelsProps["byModel"][number] | undefined =>
    byModel.find((row) => row.model === model);
  return (
    <Section
      title={say("Models")}
      about={say("Its models in the sweeps that count. A model’s scores cover all of its sweeps here.")}
    >
      {spells.length > 0 && (
        <Table
          label={say("Models")}
          stacked
          rows={spells.toReversed()}
          columns={[
            { head: say("Model"), cell: ({ model }) => model },
            {
              head: say("Dates"),
              kind: "wide",
              cell: ({ from, to }) => [...new Set([from, to])].map(shortDate).join(" – "),
            },
            { head: say("Sweeps"), kind: "figure", cell: ({ sweeps }) => count(sweeps) },
            { head: say("Brier score"), kind: "figure", cell: ({ model }) => score(recordOf(model)?.brier) },
            {
              head: say("Gap"),
              kind: "figure",
              cell: ({ model }) => {
                const meanDiff = recordOf(model)?.vsCrowd?.meanDiff;
                return meanDiff === undefined ? noFigure : gap(meanDiff);
              },
            },
          ]}
        />
      )}
      {each(duels, (duel) => (
        <Duel {...duel} />
      ))}
    </Section>
  );
}

function Duel({ date, new_model: newModel, old_model: oldModel, result }: DuelJson): ReactElement | null {
  const { say, rich, score, shortDate } = useWords();
  if (!date) return null;
  const scores = result && "verdict" in result && { newScore: score(result.new), oldScore: score(result.old) };
  return (
    <p className="about">
      {rich("On <link>{date}</link>, {newModel} forecast the same questions as {oldModel}.", {
        link: linkTo(sweepPath(date)),
        date: shortDate(date),
        newModel,
        oldModel,
      })}
      {scores &&
        ` ${say("Its Brier score was {newScore} against the old model’s {oldScore}. One day confirms nothing.", scores)}`}
    </p>
  );
}
