import type { Context, Page, Route } from "./pages/page.js";
import { DocumentViewport } from "./viewports/document.js";
import { GridViewport } from "./viewports/grid.js";
import { ListViewport } from "./viewports/list.js";
import type { Block, Viewport } from "./viewports/viewport.js";

const recordsPerFetch = 200;

/** A route that the operator has opened, with their selection, scroll and search in it. */
export class Place {
  readonly list = new ListViewport();
  readonly document = new DocumentViewport();
  readonly grid = new GridViewport();
  /** As last shown. */
  page: Page | null = null;
  /** What filters a list, or is searched for in text. */
  term = "";
  limit = recordsPerFetch;

  constructor(readonly route: Route) {}

  get viewport(): Viewport {
    return this[this.page?.kind ?? "document"];
  }

  show(page: Page, context: Context, wraps: boolean): Block[] {
    this.page = page;
    if (page.kind === "grid") return this.grid.show(page, context, wraps);
    if (page.kind === "document") return [{ lines: this.document.show(page, context, { term: this.term, wraps }) }];
    const lines = this.list.show(page, context, this.term);
    // A filter looks through the whole record, not only what has been scrolled to.
    if (page.hasMore && (this.list.isAtAnEnd || this.term !== "")) this.limit *= 2;
    return [{ lines }];
  }
}
