// The frame of every page, and links that are relative to the page being made.
import { createContext, createElement, Fragment, type ReactElement, type ReactNode, use } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { cleanMarkup } from "../../text/clean.js";
import { hrefOf, sitePaths } from "../paths.js";
import type { Masthead } from "../site-data.js";
import { pageSignature, type SiteFile } from "../site-file.js";

const contentSecurityPolicy =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

const sections: [label: string, path: string][] = [
  ["Standings", sitePaths.home],
  ["Forecasts", sitePaths.sweeps],
  ["Bets", sitePaths.rounds],
  ["Method", sitePaths.methodology],
  ["Incidents", sitePaths.incidents],
  ["Verify", sitePaths.verify],
  ["Data", sitePaths.data],
];

export interface Place {
  path: string;
  masthead: Masthead;
}

const PlaceContext = createContext<Place>(undefined as never);

/** `render` may use nothing but `inputs`, and files that never change. */
export function htmlPage<Inputs>(place: Place, inputs: Inputs, render: (inputs: Inputs) => ReactNode): SiteFile {
  const Content = (): ReactNode => render(inputs);
  const page = (): ReactElement => (
    <PlaceContext value={place}>
      <Content />
    </PlaceContext>
  );
  return {
    path: place.path,
    inputs: [place.masthead, inputs],
    signature: pageSignature,
    text: () => `${pageSignature}${cleanMarkup(renderToStaticMarkup(page()))}\n`,
  };
}

interface PageProps {
  title: string;
  /** What a shared link shows under the title. */
  description: string;
  /** The path of the section that the page belongs to. */
  section: string;
  children: ReactNode;
}

export function Page({ title, description, section, children }: PageProps): ReactElement {
  const { path, masthead } = use(PlaceContext);
  const { benchmark, rehearsal, operator, rootAddress } = masthead;
  const siteName = rehearsal ? `${benchmark} rehearsal` : benchmark;
  const summary = rehearsal ? `A rehearsal on replayed markets. ${description}` : description;
  const address = rootAddress && rootAddress + (path === sitePaths.home ? "" : path);
  return (
    <html lang="en">
      <head>
        <meta charSet="utf-8" />
        <meta httpEquiv="Content-Security-Policy" content={contentSecurityPolicy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${title} · ${siteName}`}</title>
        <meta name="description" content={summary} />
        <meta property="og:title" content={title} />
        <meta property="og:description" content={summary} />
        <meta property="og:site_name" content={siteName} />
        <meta property="og:type" content="website" />
        {address && <meta property="og:url" content={address} />}
        <link rel="stylesheet" href={hrefOf(path, sitePaths.style)} />
        <link rel="icon" href={hrefOf(path, sitePaths.icon)} />
        <link rel="alternate" type="application/atom+xml" title={siteName} href={hrefOf(path, sitePaths.feed)} />
      </head>
      <body>
        <header>
          <a className="skip" href="#content">
            Skip to the content
          </a>
          {rehearsal && (
            <p className="rehearsal">
              <strong>Rehearsal.</strong> These markets were replayed from a file and may be invented. Nothing here is a
              result of the benchmark.
            </p>
          )}
          <div className="masthead">
            <Link to={sitePaths.home} className="brand">
              {benchmark}
            </Link>
            <nav aria-label="Sections">
              {each(sections, ([label, to]) => (
                <a href={hrefOf(path, to)} aria-current={to === path ? "page" : to === section || undefined}>
                  {label}
                </a>
              ))}
            </nav>
          </div>
        </header>
        <main id="content">{children}</main>
        <footer>
          <p>
            {operator && `Run by ${operator}. `}The methodology and its prompts are by SKALE Labs. These pages were made
            by Pitboss from the <Link to={sitePaths.data}>published data</Link>, which{" "}
            <Link to={sitePaths.verify}>anyone can check</Link>. Follow the <Link to={sitePaths.feed}>feed</Link>.
          </p>
        </footer>
      </body>
    </html>
  );
}

interface LinkProps {
  /** A path from the export's root. */
  to: string;
  anchor?: string;
  className?: string;
  children: ReactNode;
}

export function Link({ to, anchor, className, children }: LinkProps): ReactElement {
  return (
    <a className={className} href={hrefOf(use(PlaceContext).path, to) + (anchor ? `#${anchor}` : "")}>
      {children}
    </a>
  );
}

/** Renders a list. It needs no keys, because a page is rendered only once. */
export function each<Item>(items: readonly Item[], render: (item: Item, index: number) => ReactNode): ReactElement {
  return createElement(Fragment, null, ...items.map(render));
}

/** Renders a list with commas between its items. */
export function commaList<Item>(items: readonly Item[], render: (item: Item) => ReactNode): ReactElement {
  return each(items, (item, index) => (
    <>
      {index > 0 && ", "}
      {render(item)}
    </>
  ));
}
