/** Which of a document's folds are open, by their paragraphs' numbers. */
export class OpenFolds {
  private areAllOpen = false;
  /** Those that differ from the rest. */
  private readonly toggled = new Set<number>();
  /** The one that a search opened. It folds again as the search moves on. */
  private revealed: number | null = null;

  isOpen(number: number): boolean {
    return number === this.revealed || this.toggled.has(number) !== this.areAllOpen;
  }

  toggle(number: number): void {
    if (this.isOpen(number) === this.areAllOpen) this.toggled.add(number);
    else this.toggled.delete(number);
    if (number === this.revealed) this.revealed = null;
  }

  toggleAll(): void {
    this.areAllOpen = !this.areAllOpen;
    this.toggled.clear();
    this.revealed = null;
  }

  reveal(number: number): void {
    this.revealed = number;
  }
}
