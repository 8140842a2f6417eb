/** Labels are the same if they differ only in case and outer spaces. */
export function sameLabel(left: string, right: string): boolean {
  return left.trim().toLowerCase() === right.trim().toLowerCase();
}

export function areDistinctLabels(labels: string[]): boolean {
  return labels.every((label, index) => labels.findIndex((other) => sameLabel(label, other)) === index);
}
