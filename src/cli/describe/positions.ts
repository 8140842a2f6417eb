import { gainOf, openPositionsOf } from "../../contract/positions.js";
import type { Round } from "../../contract/records.js";
import { formatMoney } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import {
  formatGain,
  formatValue,
  noPriceWords,
  openPositionsWords,
  positionHeads,
  priceAgeWords,
  priceMoveWords,
  valuationWords,
} from "../../text/positions.js";
import { paragraphs } from "./layout.js";
import { table } from "./table.js";

/** The bets of the rounds that are shown, and the totals of all that are pending. */
export function describePositions(shown: Round[], pending: Round[], nowMs: number): string {
  const positions = openPositionsOf(pending);
  if (positions.all.bets === 0) return "";
  const bets = shown.flatMap((round) => round.entries.flatMap(({ name, bet }) => (bet ? { round, name, bet } : [])));
  const betRows = table(bets, [
    { head: "Round", cell: ({ round }) => round.id, right: true },
    { head: heads.agent, cell: ({ name }) => name },
    { head: "Pick", cell: ({ bet }) => bet.outcome, maxWidth: 14 },
    { head: "Paid → now", cell: ({ bet }) => priceMoveWords(bet) },
    { head: positionHeads.value, cell: ({ bet }) => formatValue(bet.valueNowMicros), right: true },
    { head: positionHeads.gain, cell: ({ bet }) => formatGain(gainOf(bet)), right: true },
    {
      head: "Price",
      cell: ({ round }) => (round.listedNow ? priceAgeWords(round.listedNow.seenAtMs, nowMs) : noPriceWords),
    },
  ]);
  const totalRows = table(
    [...positions.agents, { ...positions.all, name: positionHeads.all }],
    [
      { head: heads.agent, cell: ({ name }) => name },
      { head: positionHeads.bets, cell: (total) => total.bets, right: true },
      { head: heads.cost, cell: ({ costMicros }) => formatMoney(costMicros), right: true },
      { head: positionHeads.value, cell: ({ valueMicros }) => formatValue(valueMicros), right: true },
      { head: positionHeads.gain, cell: ({ gainMicros }) => formatGain(gainMicros), right: true },
      { head: positionHeads.unpriced, cell: ({ unpriced }) => unpriced, right: true },
    ],
  );
  return paragraphs(
    bets.length > 0 && betRows,
    totalRows,
    `${openPositionsWords(positions, nowMs)}\n${valuationWords}`,
  );
}
