import { oneLine } from "../../text/trim.js";

const apostrophes = /[`´ʹʻʼʽ‘’‚‛′‵‹›]/g;
const quotationMarks = /[ʺ“”„‟″‶«»]/g;
const dashes = /[\p{Pd}−]/gu;
const invisible = /\p{Default_Ignorable_Code_Point}/gu;

/**
 * Finds an outcome as the prompt showed it, ignoring case. Failing that, it finds the only outcome that differs in
 * nothing but typography. Gives -1 if there is none, or more than one.
 */
export function outcomeIndexOf(outcomes: string[], label: string): number {
  return outcomeFinder(outcomes)(label);
}

/** `outcomeIndexOf`, for many labels of one market. */
export function outcomeFinder(outcomes: string[]): (label: string) => number {
  const caselessOutcomes = outcomes.map(caseless);
  let plainOutcomes: string[] | undefined;
  return (label) => {
    const exact = caselessOutcomes.indexOf(caseless(label));
    if (exact >= 0) return exact;
    plainOutcomes ??= outcomes.map(plainSpelling);
    const wanted = plainSpelling(label);
    const index = plainOutcomes.indexOf(wanted);
    return index === plainOutcomes.lastIndexOf(wanted) ? index : -1;
  };
}

function caseless(label: string): string {
  return oneLine(label).toLowerCase();
}

function plainSpelling(label: string): string {
  // Quotes go first, because NFKD takes ´ and ″ apart. Upper case makes ß and ss one spelling.
  const quoted = label.replace(apostrophes, "'").replace(quotationMarks, '"').replace(invisible, "");
  return caseless(quoted.normalize("NFKD").toUpperCase()).replace(dashes, "-");
}

/** Whether an agent could name each outcome without naming another. */
export function areDistinctLabels(labels: string[]): boolean {
  return labels.every((label, index) => outcomeIndexOf(labels, label) === index);
}
