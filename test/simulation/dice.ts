/** Seeded choices, from a 32-bit xorshift. */
export class Dice {
  private state: number;

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1) || 1;
  }

  /** From 0 up to 1. */
  roll() {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  /** From the standard normal distribution. */
  normal() {
    return Math.sqrt(-2 * Math.log(1 - this.roll())) * Math.cos(2 * Math.PI * this.roll());
  }

  chance(probability: number) {
    return this.roll() < probability;
  }

  between(low: number, high: number) {
    return Math.floor(low + this.roll() * (high - low));
  }

  pick<T>(options: readonly T[]) {
    return options[this.between(0, options.length)] as T;
  }
}
