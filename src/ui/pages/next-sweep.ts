import type { Context, Page } from "./page.js";

export function nextSweepPage(_context: Context): Page {
  return { kind: "list", intro: [], sections: [] };
}
