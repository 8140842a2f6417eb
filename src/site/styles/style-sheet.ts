// The site's only styles. The content security policy allows none inside a page.
import { baseStyles } from "./base.js";
import { chartStyles } from "./charts.js";
import { homeStyles } from "./home.js";
import { playStyles } from "./plays.js";
import { printStyles } from "./print.js";
import { tableStyles } from "./tables.js";
import { timelineStyles } from "./timeline.js";
import { transcriptStyles } from "./transcript.js";

export const styleSheet = [
  baseStyles,
  tableStyles,
  chartStyles,
  homeStyles,
  playStyles,
  timelineStyles,
  transcriptStyles,
  printStyles,
].join("");
