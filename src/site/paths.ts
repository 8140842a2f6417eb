// Every path that the site owns, from the export's root, and the links between them.
export const sitePaths = {
  home: "index.html",
  sweeps: "sweeps/index.html",
  rounds: "rounds/index.html",
  questions: "questions/index.html",
  methodology: "methodology.html",
  incidents: "incidents.html",
  verify: "verify.html",
  data: "data.html",
  feed: "feed.xml",
  style: "assets/site.css",
  icon: "assets/icon.svg",
  standingsCsv: "csv/standings.csv",
  homeCard: "cards/home.png",
};

export type ListName = "sweeps" | "rounds" | "questions" | "incidents";

export function agentPath(key: string): string {
  return `agents/${fileNameOf(key)}.html`;
}

export function pairPath({ a, b }: { a: string; b: string }): string {
  return `pairs/${fileNameOf(a)}.vs.${fileNameOf(b)}.html`;
}

/** The picture of an agent's, a pair's or a round's page: `cards/agents-claude.png`. */
export function cardPath(pagePath: string): string {
  return `cards/${flatNameOf(pagePath)}.png`;
}

/** A chart of an agent's or a pair's page: `charts/agents-claude.gap.svg`. */
export function chartPath(pagePath: string, chart: string): string {
  return `charts/${flatNameOf(pagePath)}.${chart}.svg`;
}

export function badgePath(key: string): string {
  return `badges/${fileNameOf(key)}.svg`;
}

/** The page beside a transcript's `.txt`. */
export function transcriptPagePath(textPath: string): string {
  return textPath.replace(/\.txt$/, ".html");
}

export function sweepPath(date: string): string {
  return `sweeps/${date}.html`;
}

/** The id of the table of every question on a sweep's page. */
export const questionsAnchor = "questions";

/** The id of a question's row on its sweep's page. */
export function questionAnchor(position: number): string {
  return `q${position + 1}`;
}

export function incidentAnchor(incidentId: number): string {
  return `incident-${incidentId}`;
}

export function roundPath(roundId: number): string {
  return `rounds/${roundId}.html`;
}

export function monthPath(list: ListName | "files", month: string): string {
  return `${list}/${month}.html`;
}

export function forecastsCsvPath(year: string): string {
  return `csv/forecasts-${year}.csv`;
}

export function scoresCsvPath(year: string): string {
  return `csv/scores-${year}.csv`;
}

/** The pages of single sweeps, rounds and transcripts are in English alone, as their content is. So are the lists of files. */
export function isTranslated(path: string): boolean {
  return path.endsWith(".html") && !/^(rounds\/\d+\.|sweeps\/\d+-\d+-|transcripts\/|files\/)/.test(path);
}

/** Where a reader of that language finds the file. */
export function pathIn(language: string, path: string): string {
  return language !== "en" && isTranslated(path) ? `${language}/${path}` : path;
}

/** The relative link from the file at `from` to the one at `to`. */
export function hrefOf(from: string, to: string): string {
  return "../".repeat(from.split("/").length - 1) + to.split("/").map(encodeURIComponent).join("/");
}

/** The text as an http or https address, or null. Any other scheme could run a script. */
export function webAddressOf(text: string | null): URL | null {
  const url = text !== null && URL.canParse(text) ? new URL(text) : null;
  return url && ["http:", "https:"].includes(url.protocol) ? url : null;
}

/** The address of the site's root, ending in a slash, if `[publish].site` gives one. */
export function rootAddressOf(site: string | null): string | null {
  const url = webAddressOf(site);
  return url && `${url.origin}${url.pathname.replace(/\/?$/, "/")}`;
}

function flatNameOf(pagePath: string): string {
  return pagePath.replace("/", "-").replace(/\.html$/, "");
}

/** A key that Pitboss accepts stays as it is. Another, from an export that someone else made, cannot leave its folder. */
function fileNameOf(key: string): string {
  return key.replace(/[^\w-]/g, (character) => `~${character.charCodeAt(0).toString(16)}~`).slice(0, 100);
}
