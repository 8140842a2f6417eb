// Each passage has a box and a label that its text cannot imitate, so an agent cannot speak as a tool or as the engine.
import type { ReactElement } from "react";
import { formatGrouped, formatStopwatch } from "../../text/format.js";
import type { Cut, Shown, ShownPassage } from "../data/fit-passages.js";
import { each } from "./page.js";

const labels: Record<ShownPassage["kind"], string> = {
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

const foldedKinds: ShownPassage["kind"][] = ["prompt", "tool-result", "stderr", "unknown"];

export function TranscriptPassages({ shown }: { shown: Shown[] }): ReactElement {
  return (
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
          <div className={part.kind}>
            <Label passage={part} />
            <Text passage={part} as="p" />
          </div>
        );
      })}
    </div>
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
