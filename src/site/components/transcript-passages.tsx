// Each passage has a box and a label that its text cannot imitate, so an agent cannot speak as a tool or as the engine.
import { createContext, type ReactElement, use } from "react";
import { formatGrouped, formatStopwatch } from "../../text/format.js";
import type { Cut, Shown, ShownPassage } from "../data/fit-passages.js";
import { questionsAnchor, sweepPath } from "../paths.js";
import { each, Link } from "./page.js";

type Labels = Record<ShownPassage["kind"], string>;

const agentLabels: Labels = {
  prompt: "The prompt",
  text: "The agent says",
  thought: "The agent thinks",
  tool: "Tool call",
  "tool-result": "Tool output",
  note: "Pitboss",
  retry: "The CLI tries again",
  error: "The CLI reports an error",
  stderr: "The CLI’s log",
  unknown: "Other output",
};

const baselineLabels: Labels = { ...agentLabels, text: "The baseline prints", thought: "The baseline’s stock remark" };

const LabelsContext = createContext(agentLabels);

const foldedKinds: ShownPassage["kind"][] = ["prompt", "tool-result", "stderr", "unknown"];

export interface Speaker {
  isBaseline: boolean;
  /** Null in a round. */
  sweepDate: string | null;
}

export function TranscriptPassages({ shown, isBaseline, sweepDate }: Speaker & { shown: Shown[] }): ReactElement {
  return (
    <LabelsContext value={isBaseline ? baselineLabels : agentLabels}>
      <div className="transcript">
        {each(shown, (part, index) => {
          const [before, after] = [shown[index - 1], shown[index + 1]];
          if (part.kind === "cut") return <CutNote cut={part} />;
          if (part.kind === "tool-result" && before?.kind === "tool") return null;
          if (part.kind === "tool") return <Call call={part} result={after?.kind === "tool-result" ? after : null} />;
          return foldedKinds.includes(part.kind) ? (
            <details>
              <summary>
                <Label passage={part} />
              </summary>
              <Text passage={part} as="pre" />
            </details>
          ) : (
            <>
              {part.opensForecasts && sweepDate !== null && <ForecastsNote sweepDate={sweepDate} />}
              <div className={part.kind}>
                <Label passage={part} />
                <Text passage={part} as="p" />
              </div>
            </>
          );
        })}
      </div>
    </LabelsContext>
  );
}

/** It links to the sweep's table, since a copy of the questions in each transcript would add much to the site's growth. */
function ForecastsNote({ sweepDate }: { sweepDate: string }): ReactElement {
  return (
    <p className="notice">
      Below is the answer exactly as it was given, in JSON. It names each question by an id, and gives each outcome a
      chance from 0 to 1.{" "}
      <Link to={sweepPath(sweepDate)} anchor={questionsAnchor}>
        Read these forecasts beside their questions and ids
      </Link>
      .
    </p>
  );
}

/** Calls that ran side by side share a fold, since the file does not say which output is whose. */
function Call({ call, result }: { call: ShownPassage; result: ShownPassage | null }): ReactElement {
  const heading = (
    <>
      <Label passage={call} />
      <Text passage={call} as="code" />
    </>
  );
  if (!result) return <div className="call">{heading}</div>;
  return (
    <details>
      <summary>{heading}</summary>
      <Text passage={result} as="pre" />
    </details>
  );
}

function Label({ passage: { kind, offsetMs } }: { passage: ShownPassage }): ReactElement {
  const labels = use(LabelsContext);
  const hasTime = kind !== "prompt" && kind !== "note" && Number.isFinite(offsetMs);
  return <b>{hasTime ? `${labels[kind]} · ${formatStopwatch(offsetMs)}` : labels[kind]}</b>;
}

function Text({ passage: { text, rest }, as: Tag }: { passage: ShownPassage; as: "p" | "pre" | "code" }): ReactElement {
  return (
    <Tag>
      {text}
      {rest && <CutNote cut={rest.cut} isWithin />}
      {rest?.text}
    </Tag>
  );
}

function CutNote({ cut, isWithin }: { cut: Cut; isWithin?: boolean }): ReactElement {
  const [first, last] = [cut.firstLine, cut.lastLine].map(formatGrouped);
  const lines = cut.lastLine > cut.firstLine ? `lines ${first} to ${last}` : `line ${first}`;
  return <small className="cut">{`${isWithin ? "Cut within" : "Left out:"} ${lines}`}</small>;
}
