import type { Market } from "../../contract/market.js";
import { compareText } from "../../text/order.js";
import { oneLine } from "../../text/trim.js";
import { groupBy } from "../stats/aggregate.js";
import { inPlayOrder } from "./play-order.js";

/** Categories take turns. An event gives a second market only when nothing else is left, then a third, and so on. */
export function selectForSweep(candidates: Market[], wanted: number): Market[] {
  const queues = categoryQueues(candidates);
  const chosen: Market[] = [];
  const takenByEvent = new Map<string, number>();
  const taken = (market: Market): number => takenByEvent.get(market.event) ?? 0;
  let allowedPerEvent = 1;
  let idleTurns = 0;

  for (let turn = 0; chosen.length < wanted && queues.some((queue) => queue.length > 0); turn += 1) {
    const queue = queues[turn % queues.length] ?? [];
    const index = queue.findIndex((market) => taken(market) < allowedPerEvent);
    const [market] = index < 0 ? [] : queue.splice(index, 1);
    if (market) {
      chosen.push(market);
      takenByEvent.set(market.event, taken(market) + 1);
    }
    idleTurns = market ? 0 : idleTurns + 1;
    if (idleTurns === queues.length) {
      allowedPerEvent += 1;
      idleTurns = 0;
    }
  }
  return chosen;
}

/** The category with most candidates first, then by name. */
function categoryQueues(candidates: Market[]): Market[][] {
  // An answer names its market by the short id, so one sweep cannot hold an id twice.
  const ids = new Set<string>();
  const distinct = inPlayOrder(candidates, new Set()).filter(({ id }) => !ids.has(oneLine(id)) && ids.add(oneLine(id)));
  return [...groupBy(distinct, ({ category }) => category)]
    .sort(([nameA, a], [nameB, b]) => b.length - a.length || compareText(nameA, nameB))
    .map(([, queue]) => queue);
}
