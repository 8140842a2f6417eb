import { outcomeIndexOf } from "../../record/rules/labels.js";

/** Whether an agent could name each outcome without naming another. */
export function areDistinctLabels(labels: string[]): boolean {
  return labels.every((label, index) => outcomeIndexOf(labels, label) === index);
}
