import { type LogLine, logLevels } from "../../contract/engine-log.js";
import { formatCount, formatDateTime, formatTime } from "../../text/format.js";
import { heads } from "../../text/heads.js";
import { logPlaceWords } from "../../text/upkeep.js";
import { wrap } from "../layout/fit.js";
import { bad, dim, heading, joined, plain, type Span, spaces, type Tone, warn } from "../layout/line.js";
import { paragraph } from "../layout/paragraph.js";
import { type Column, table } from "../layout/table.js";
import { logLinks, readable } from "./links.js";
import { type Context, type Page, sectionOf, whenLoaded } from "./page.js";

type Level = LogLine["level"];

const levelTones: Record<Level, Tone> = { debug: dim, info: plain, warn, error: bad };
/** The words differ in case too, since colour is never the only signal. */
const levelWords: Record<Level, string> = { debug: "debug", info: "info", warn: "WARN", error: "ERROR" };

export function engineLogPage({ queries, limit, width }: Context): Page {
  return whenLoaded(queries.read("engineLog", { limit }), (log) => {
    const { lines, hasMore } = log;
    const columns: Column<LogLine>[] = [
      { title: heads.when, cell: ({ atMs }) => dim(timeWords(atMs, width)), value: ({ atMs }) => atMs },
      {
        title: "Level",
        cell: ({ level }) => (level === "info" ? dim : levelTones[level])(levelWords[level]),
        value: ({ level }) => logLevels.indexOf(level),
      },
      { title: "Line", shrinksTo: 30, cell: ({ level, text }) => levelTones[level](text) },
    ];
    const count = (level: Level, noun: string): Span => {
      const found = lines.filter((line) => line.level === level).length;
      return (found > 0 ? levelTones[level] : dim)(formatCount(found, noun));
    };
    const section = sectionOf("", table(lines, columns, width), {
      id: ({ atMs, text }) => `${atMs} ${text}`,
      target: (line) => readable("The engine's log", [paragraph(line.text)], logLinks(line.text)),
      detail: ({ text }) => [paragraph(text)],
      whenEmpty: "",
    });
    const tally = joined([
      count("error", "error"),
      count("warn", "warning"),
      dim(`in the last ${formatCount(lines.length, "line")}`),
    ]);
    return {
      kind: "list",
      intro: [[heading("The engine's log"), spaces(2), ...tally], ...wrap([dim(logPlaceWords(log))], width)],
      sections: [{ ...section, hasMore: hasMore && lines.length >= limit }],
    };
  });
}

/** A narrow window leaves out the year. */
function timeWords(atMs: number | null, width: number): string {
  if (atMs === null) return "";
  return `${formatDateTime(atMs).slice(width < 100 ? 5 : 0, 10)} ${formatTime(atMs)}`;
}
