// What the open bets are worth at the venue's latest prices.

import { type AgentPositions, gainOf, type OpenPositions } from "../../contract/positions.js";
import type { Entry, Round } from "../../contract/records.js";
import { minuteMs } from "../../contract/units.js";
import { formatMoney } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  formatGain,
  formatValue,
  noPriceWords,
  openPositionsWords,
  positionHeads,
  priceAgeWords,
  valuationWords,
} from "../../text/positions.js";
import { bySign, dim, joined, type Line, plain, type Span, strong, warn } from "../layout/line.js";
import { layOut, paragraph } from "../layout/paragraph.js";
import { type Column, numberColumn, table } from "../layout/table.js";
import { type Context, type Section, sectionOf, toneOf } from "./page.js";

/** A price that has missed three polls. */
const staleAfterMs = 15 * minuteMs;

export const worthColumn: Column<Entry> = {
  name: positionHeads.gain,
  value: ({ bet }) => bet && gainOf(bet),
  cell: ({ bet }) => {
    if (!bet) return "";
    const gainMicros = gainOf(bet);
    if (gainMicros === null) return warn(noPriceWords);
    return [dim("worth "), plain(`${formatValue(bet.valueNowMicros).padStart(6)} `), gain(gainMicros, 7)];
  },
};

/** The summary gives the oldest price's age, and this says which rounds have an old one. */
export function stalePriceLines({ listedNow }: Round, { nowMs }: Context): Line[] {
  if (!listedNow || nowMs - listedNow.seenAtMs <= staleAfterMs) return [];
  return [[warn(`The price is ${priceAgeWords(listedNow.seenAtMs, nowMs)}.`)]];
}

/** The total and each agent's gain, which stay in sight above the list. */
export function positionsSummary(positions: OpenPositions, { nowMs, status, width }: Context): Line[] {
  if (positions.all.bets === 0) return [];
  const gains = positions.agents.flatMap(({ agent, name, gainMicros }) =>
    gainMicros === null ? [] : [[toneOf(status, agent)(`${name} `), gain(gainMicros)]],
  );
  const parts = [[strong(openPositionsWords(positions, nowMs))], joined(gains)].filter((line) => line.length > 0);
  return layOut(parts.map(paragraph), width).slice(0, 4);
}

export function positionsSection({ agents, all }: OpenPositions, { status, width }: Context): Section {
  const rows = all.bets > 0 ? [...agents, { ...all, agent: "", name: positionHeads.all }] : [];
  const columns: Column<AgentPositions>[] = [
    { title: heads.agent, shrinksTo: 12, cell: ({ agent, name }) => toneOf(status, agent)(name) },
    numberColumn(positionHeads.bets, ({ bets }) => bets, String),
    numberColumn(heads.cost, ({ costMicros }) => costMicros, formatMoney),
    numberColumn(positionHeads.value, ({ valueMicros }) => valueMicros, formatValue),
    numberColumn(
      positionHeads.gain,
      ({ gainMicros }) => gainMicros,
      (micros) => gain(micros),
    ),
    numberColumn(
      positionHeads.unpriced,
      ({ unpriced }) => unpriced,
      (count) => (count > 0 ? warn : dim)(String(count)),
    ),
  ];
  return sectionOf("Open positions", table(rows, columns, width), {
    id: ({ agent }) => `positions ${agent}`,
    scope: valuationWords,
    target: ({ agent }) => (agent ? { opens: { name: "agent", agent } } : {}),
  });
}

function gain(micros: number | null, width: number = 0): Span {
  return bySign(micros ?? 0)(formatGain(micros).padStart(width));
}
