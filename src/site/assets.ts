import { sitePaths } from "./paths.js";
import { notice, type SiteFile, svgSignature } from "./site-file.js";
import { styleSheet } from "./styles/style-sheet.js";

/** An interval with its dot, as in the standings. */
const icon =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><rect width="32" height="32" rx="7" fill="#1c1b19"/>' +
  '<path d="M6 16h20M6 11v10M26 11v10" stroke="#fbf9f4" stroke-width="2.5"/><circle cx="14" cy="16" r="5" fill="#e8833a"/></svg>\n';

export const assetFiles: SiteFile[] = [
  asset(sitePaths.style, `/* ${notice} */\n`, styleSheet),
  asset(sitePaths.icon, svgSignature, icon),
];

function asset(path: string, signature: string, content: string): SiteFile {
  return { path, inputs: content, signature, content: () => signature + content };
}
