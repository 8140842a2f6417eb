// Exports with pages, and what the cache saves.
import { cpSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Home, homeAt } from "../src/engine/base/home.js";
import { sitePaths } from "../src/site/paths.js";
import { pitboss } from "../test/support/pitboss.js";
import { type Figure, ratioFigure, timeMs } from "./figure.js";
import { addNewRound } from "./long-record.js";

export async function benchPages(tenYears: Home, oneYear: Home, scratchDir: string): Promise<Figure[]> {
  const dir = mkdtempSync(join(scratchDir, "pages-"));
  const exportMs = (home: Home, site: string): Promise<number> =>
    timeMs(() => pitboss(["export", "--home", home.dir, "--out", join(dir, site)], { reject: true }));
  const homePageKb = (site: string): string => {
    const bytes = statSync(join(dir, site, sitePaths.home)).size + statSync(join(dir, site, sitePaths.style)).size;
    return `${(bytes / 1000).toFixed(0)} kB`;
  };

  const bareMs = await exportMs(tenYears, "bare");
  const home = copyWithPages(tenYears, join(dir, "ten-home"));
  const firstMs = await exportMs(home, "ten");
  const unchangedMs = await exportMs(home, "ten");
  addNewRound(home);
  const newRoundMs = await exportMs(home, "ten");
  await exportMs(copyWithPages(oneYear, join(dir, "one-home")), "one");
  const [measured, withOneYear] = [homePageKb("ten"), homePageKb("one")];
  rmSync(dir, { recursive: true });
  return [
    ratioFigure("ten years: first export with pages", [firstMs, bareMs], "without", "2 times"),
    ratioFigure("the next, with nothing new", [unchangedMs, firstMs], "for the first", "0.1 times"),
    ratioFigure("the next, with one new round", [newRoundMs, firstMs], "for the first", "0.1 times"),
    { figure: "the home page with its styles", measured, reference: `${withOneYear} with one year`, target: "150 kB" },
  ];
}

function copyWithPages(home: Home, dir: string): Home {
  const copy = homeAt(dir);
  cpSync(home.dir, dir, { recursive: true });
  writeFileSync(copy.configFile, "\npublish.pages = true\n", { flag: "a" });
  return copy;
}
