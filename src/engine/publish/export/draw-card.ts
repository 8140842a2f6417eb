import { memoized } from "../../../contract/memoized.js";
import { minuteMs } from "../../../contract/units.js";
import type { Drawing } from "../../../site/cards/drawing.js";
import { HelperThread } from "./threads/helper-thread.js";

/** satori and resvg are asynchronous, and an export is not. */
const thread = new HelperThread<Drawing, Uint8Array>("card-thread", minuteMs);

export function drawCard(drawing: Drawing): Buffer {
  return Buffer.from(thread.ask(drawing)());
}

/** The first card takes most of a second, which this one spends while the export does other work. */
export const warmUpCards: () => void = memoized(() => {
  thread.ask({ type: "div", props: { children: "Pitboss" } });
});
