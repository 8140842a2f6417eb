// npm run bench -- [statistics] [sandbox] [gateway] [growth] [pages] [stamps] [search] [idle] [console] [console-at-rest] [console-heap]
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Home } from "../src/engine/base/home.js";
import { benchConsole, benchConsoleHeap } from "./console.js";
import { benchConsoleAtRest } from "./console-at-rest.js";
import type { Figure } from "./figure.js";
import { benchGateway } from "./gateway.js";
import { benchGrowth } from "./growth.js";
import { benchIdle } from "./idle.js";
import { homeWithRecord } from "./long-record.js";
import { benchPages } from "./pages.js";
import { benchSandbox } from "./sandbox.js";
import { benchSearch } from "./search.js";
import { benchStamps } from "./stamps.js";
import { benchStatistics } from "./statistics.js";

const scratchDir = mkdtempSync(join(tmpdir(), "pitboss-bench-"));
chmodSync(scratchDir, 0o755);
// The tests' helpers make their folders there too, so that they go with it.
process.env.TMPDIR = scratchDir;
const homes = new Map<number, Home>();

function homeOf(years: number): Home {
  const home = homes.get(years) ?? homeWithRecord(join(scratchDir, `years-${years}`), years);
  homes.set(years, home);
  return home;
}

const parts: Record<string, () => Promise<Figure[]>> = {
  statistics: benchStatistics,
  sandbox: benchSandbox,
  gateway: benchGateway,
  growth: () => benchGrowth(homeOf(10), homeOf(1), scratchDir),
  pages: () => benchPages(homeOf(10), homeOf(1), scratchDir),
  stamps: () => benchStamps(scratchDir),
  search: () => benchSearch(scratchDir),
  idle: () => benchIdle(homeOf(10), scratchDir),
  console: benchConsole,
  "console-at-rest": () => benchConsoleAtRest(homeOf(10), homeOf(1), scratchDir),
  "console-heap": benchConsoleHeap,
};

try {
  console.log("| Figure | Measured | Reference | Target |\n|---|---|---|---|");
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) {
    const part = parts[name];
    if (!part) throw new Error(`There is no part "${name}". Choose from: ${Object.keys(parts).join(", ")}.`);
    for (const { figure, measured, reference, target } of await part()) {
      console.log(`| ${figure} | ${measured} | ${reference} | ${target} |`);
    }
  }
} finally {
  rmSync(scratchDir, { recursive: true, force: true });
}
