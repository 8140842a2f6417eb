import { secondMs } from "../contract/units.js";
import type { Context, Page, Route } from "./pages/page.js";
import { pageAt } from "./pages/router.js";
import { DocumentViewport } from "./viewports/document.js";
import { GridViewport } from "./viewports/grid.js";
import { ListViewport } from "./viewports/list.js";
import type { Block, Viewport } from "./viewports/viewport.js";

const recordsPerFetch = 200;

/** A route that the operator has opened, with their selection, scroll and search in it. */
export class View {
  readonly list = new ListViewport();
  readonly document = new DocumentViewport();
  readonly grid = new GridViewport();
  /** The page as it was last drawn. */
  page: Page | null = null;
  /** The filter of a list, or the search term of a document. */
  term = "";
  limit = recordsPerFetch;
  private cacheKey = "";

  constructor(readonly route: Route) {}

  get viewport(): Viewport {
    return this[this.page?.kind ?? "document"];
  }

  get isLoading(): boolean {
    return this.page === null || (this.page.kind !== "grid" && this.page.isLoading === true);
  }

  show(context: Context, revision: number, wraps: boolean): Block[] {
    // A list may have thousands of rows, so moving in it or filtering it does not build it again.
    const cacheKey = [
      revision,
      context.width,
      context.height,
      this.limit,
      Math.floor(performance.now() / secondMs),
    ].join();
    const page = this.page?.kind === "list" && cacheKey === this.cacheKey ? this.page : pageAt(this.route, context);
    this.page = page;
    this.cacheKey = cacheKey;
    if (page.kind === "grid") return this.grid.show(page, context, wraps);
    if (page.kind === "document") return [{ lines: this.document.show(page, context, { term: this.term, wraps }) }];
    const lines = this.list.show(page, context, this.term);
    // A filter or a sort must cover every record, so it keeps raising the limit until all are loaded.
    const filtersPart = this.term !== "" && page.sections.some(({ hasMore }) => hasMore);
    if (!filtersPart && !this.list.wantsMore) return [{ lines }];
    this.limit *= 2;
    return this.show({ ...context, limit: this.limit }, revision, wraps);
  }
}
