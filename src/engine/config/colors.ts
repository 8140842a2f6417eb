import roster from "../../../data/roster.json" with { type: "json" };
import type { Contestant, RosterEntry } from "../../contract/contestant.js";
import type { ContestantTable } from "./contestant-table.js";

const shippedColors = [...roster.colors, ...Object.values(roster.vendors).map(({ color }) => color)];

/**
 * Gives a spare colour to each contestant whose usual one is taken. A written colour stays. So does a shipped one that
 * the contestant has played in, since a change would enter the public changelog.
 */
export function withDistinctColors(
  contestants: Contestant[],
  tables: Record<string, ContestantTable>,
  playedRoster: RosterEntry[],
): Contestant[] {
  const settled = contestants.map(
    ({ key }) =>
      tables[key]?.color ??
      playedRoster.find((entry) => entry.key === key && shippedColors.includes(entry.color))?.color,
  );
  const taken = new Set(settled.map((color) => color?.toUpperCase()));
  const usual = contestants.map(({ color }) => color);
  return contestants.map((contestant, place) => {
    const choices = [contestant.color, ...roster.colors.filter((color) => !usual.includes(color)), ...roster.colors];
    const color = settled[place] ?? choices.find((choice) => !taken.has(choice)) ?? contestant.color;
    taken.add(color);
    return { ...contestant, color };
  });
}
