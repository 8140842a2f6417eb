import { statSync } from "node:fs";

/** Remembers what was learnt by running a program, until the program's file changes. */
export class FileMemo<Result> {
  private readonly byPath = new Map<string, { stamp: string; result: Result }>();

  /** `learn` is tried again the next time if it rejects or gives null. */
  async get(path: string, learn: () => Promise<Result | null>): Promise<Result | null> {
    const { ino, size, ctimeMs } = statSync(path);
    const stamp = `${ino} ${size} ${ctimeMs}`;
    const earlier = this.byPath.get(path);
    if (earlier?.stamp === stamp) return earlier.result;
    const result = await learn();
    if (result !== null) this.byPath.set(path, { stamp, result });
    return result;
  }
}
