// Exports with pages, cards and every language: what they cost, what the cache saves, and how the site grows.
import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Folder } from "../src/engine/base/folder.js";
import { type Home, homeAt } from "../src/engine/base/home.js";
import { knownLanguages } from "../src/engine/base/languages.js";
import { transcriptsDir } from "../src/record/export-paths.js";
import { sumOf } from "../src/record/stats/aggregate.js";
import { pathIn, sitePaths } from "../src/site/paths.js";
import { longOutput } from "../test/support/long-output.js";
import { pitboss } from "../test/support/pitboss.js";
import { type Figure, mediansInTurns, ratioFigure, timeMs } from "./figure.js";
import { addNewRound, homeWithDays } from "./long-record.js";

const transcriptBytes = 200_000;
/** Growth is the difference between records of these lengths. Both are past `transcriptDays`. */
const [fewerDays, moreDays] = [10, 20];
const transcriptDays = 5;
const newRounds = 5;

export async function benchPages(tenYears: Home, oneYear: Home, scratchDir: string): Promise<Figure[]> {
  const dir = mkdtempSync(join(scratchDir, "pages-"));
  const [ten, one] = [join(dir, "ten"), join(dir, "one")];
  const bareMs = await exportMs(tenYears, join(dir, "bare"));
  const home = copyWithPages(tenYears, `${ten}-home`);
  const firstMs = await exportMs(home, ten);
  const unchangedMs = await exportMs(home, ten);
  const [newRoundMs = 0] = await mediansInTurns(newRounds, [
    () => {
      addNewRound(home);
      return exportMs(home, ten);
    },
  ]);
  await exportMs(copyWithPages(oneYear, `${one}-home`), one);
  const figures = [
    ratioFigure("ten years: first export with pages, cards and languages", [firstMs, bareMs], "without", "5 times"),
    ratioFigure("the next, with nothing new", [unchangedMs, firstMs], "for the first", "0.05 times"),
    ratioFigure("the next, with one new round", [newRoundMs, firstMs], "for the first", "0.05 times"),
    ...knownLanguages().map((language) => ({
      figure: `the home page with its styles (${language})`,
      measured: homePageKb(ten, language),
      reference: `${homePageKb(one, language)} with one year`,
      target: "150 kB",
    })),
    ...(await dailyGrowth(dir)),
  ];
  rmSync(dir, { recursive: true });
  return figures;
}

/** On short records, since ten years of such transcripts would take 18 GB. */
async function dailyGrowth(dir: string): Promise<Figure[]> {
  const output = longOutput(transcriptBytes);
  async function sizesAfter(days: number): Promise<{ all: number[]; bounded: number[] }> {
    const home = homeWithDays(join(dir, `days-${days}`), days, () => output);
    const [all, bounded] = [`${home.dir}-all`, `${home.dir}-bounded`];
    await exportMs(copyWithPages(home, `${all}-home`), all);
    await exportMs(copyWithPages(home, `${bounded}-home`, `publish.transcript_days = ${transcriptDays}`), bounded);
    return {
      all: [bytesIn(all), bytesIn(all, (path) => !isForSharing(path))],
      bounded: [bytesIn(bounded), bytesIn(bounded, (path) => path.startsWith(`${transcriptsDir}/`))],
    };
  }
  const [fewer, more] = [await sizesAfter(fewerDays), await sizesAfter(moreDays)];
  const perDay = (key: "all" | "bounded"): number[] =>
    more[key].map((bytes, index) => (bytes - (fewer[key][index] ?? 0)) / (moreDays - fewerDays));
  const [[whole = 0, plain = 0], [lasting = 0, ofTranscripts = 0]] = [perDay("all"), perDay("bounded")];
  const mb = (bytes: number): string => `${(bytes / 1e6).toFixed(2)} MB`;
  return [
    {
      figure: "the site's growth each day, at 200 kB a transcript",
      measured: `${mb(whole)}, ${(whole / plain).toFixed(2)} times`,
      reference: `${mb(plain)} without transcripts' pages, questions, pictures and translations`,
      target: "1.3 times 5.1 MB",
    },
    {
      figure: "the same, once `transcript_days` have passed",
      measured: `${mb(lasting)}, of which ${mb(ofTranscripts)} in transcripts and their pages`,
      reference: `${mb(whole)} before`,
      target: "none in transcripts",
    },
  ];
}

/** The files that only make the site easier to read and to share. */
function isForSharing(path: string): boolean {
  const [top = ""] = path.split("/");
  if (top === transcriptsDir) return path.endsWith(".html");
  return ["cards", "charts", "badges", "questions", ...knownLanguages()].includes(top);
}

function bytesIn(site: string, counts: (path: string) => boolean = () => true): number {
  const folder = new Folder(site);
  const paths = folder.filesUnder(".").map((path) => path.slice("./".length));
  return sumOf(paths.filter(counts), (path) => folder.sizeOf(path) ?? 0);
}

function homePageKb(site: string, language: string): string {
  const paths = [pathIn(language, sitePaths.home), sitePaths.style];
  return `${(sumOf(paths, (path) => statSync(join(site, path)).size) / 1000).toFixed(0)} kB`;
}

function exportMs(home: Home, site: string): Promise<number> {
  return timeMs(() => pitboss(["export", "--home", home.dir, "--out", site], { reject: true }));
}

function copyWithPages(home: Home, dir: string, ...settings: string[]): Home {
  const copy = homeAt(dir);
  cpSync(home.dir, dir, { recursive: true });
  const lines = ["publish.pages = true", `publish.languages = ${JSON.stringify(knownLanguages())}`, ...settings];
  writeFileSync(copy.configFile, `\n${lines.join("\n")}\n`, { flag: "a" });
  return copy;
}
