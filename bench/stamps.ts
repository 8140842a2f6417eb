// What one timestamp costs: to check, to keep and to publish.
import { ReplyChecker } from "../src/engine/verify/timestamps/reply-checker.js";
import { readRoots } from "../src/engine/verify/timestamps/roots.js";
import { TimestampAuthority } from "../test/support/servers/timestamp-authority.js";
import { type Figure, mediansInTurns, timeMs } from "./figure.js";

const line = '{"seq":1}';

export async function benchStamps(scratchDir: string): Promise<Figure[]> {
  // The test authority keeps its keys in the temporary folder.
  process.env.TMPDIR = scratchDir;
  const figures: Figure[] = [];
  for (const key of ["rsa", "ecdsa"] as const) {
    const authority = new TimestampAuthority({ key });
    const { reply } = authority.stampAt(line, Date.now());
    const roots = readRoots(authority.rootFile);
    const checker = new ReplyChecker(roots);
    const [knownMs = 0, firstMs = 0] = await mediansInTurns(201, [
      () => timeMs(() => checker.check(reply, line)),
      () => timeMs(() => new ReplyChecker(roots).check(reply, line)),
    ]);
    figures.push({
      figure: `checking one ${key.toUpperCase()} stamp of ${reply.length} bytes`,
      measured: `${knownMs.toFixed(1)} ms`,
      reference: `${firstMs.toFixed(1)} ms with its chain`,
      target: "",
    });
  }
  return figures;
}
