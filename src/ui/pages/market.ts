import type { Context, Page } from "./page.js";

export function marketPage(_conditionId: string, _context: Context): Page {
  return { kind: "list", intro: [], sections: [] };
}
