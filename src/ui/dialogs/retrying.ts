import type { HoldName, Status } from "../../contract/status.js";
import { capitalised } from "../../text/format.js";
import { retriedWords } from "../../text/upkeep.js";
import { warn } from "../layout/line.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import type { Route } from "../pages/page.js";
import type { Form } from "./dialog.js";

const failureHolds: HoldName[] = ["engine-fault", "void-wait", "venue"];

/** What the status shows to be failing. An incident speaks for the hold or the delivery behind it. */
export function failuresOf({ openIncidents, selfCheck, holds, publishing, stamps }: Status): string[] {
  if (openIncidents.length > 0) return openIncidents.map(({ title }) => title);
  const held = [...holds.round, ...holds.sweep].filter(({ name }) => failureHolds.includes(name));
  return [
    ...(selfCheck?.ok === false ? ["The self-check is failing"] : []),
    ...new Set(held.map(({ why }) => capitalised(why))),
    ...(publishing?.lastError ? ["Publishing is failing"] : []),
    ...(stamps?.lastError ? ["Timestamps are failing"] : []),
  ];
}

export const retryForm: Form = {
  title: "Retry",
  verb: "try now",
  explain({ status, width }): ReturnType<Form["explain"]> {
    const play = status.paused ? "Play stays paused." : "Play that was waiting for it may then start.";
    const effect = paragraph(`Whatever has been failing is tried now, without its usual wait. ${play}`);
    return { lines: layOut([...failuresOf(status).map((each) => paragraph(warn(each))), effect], width), ready: true };
  },
  async submit(actions): Promise<Route> {
    const sentences = retriedWords(await actions.retry());
    return {
      name: "text",
      title: "Tried again",
      paragraphs: sentences.flatMap((each) => [paragraph(), paragraph(each)]),
    };
  },
};
