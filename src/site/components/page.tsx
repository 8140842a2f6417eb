// A page in each of its languages, and links that are relative to the page being made.
import { createContext, createElement, Fragment, type ReactElement, type ReactNode, use } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { fingerprintOf } from "../../record/encoding/sha256.js";
import { cleanMarkup } from "../../text/clean.js";
import type { Words } from "../language/words.js";
import { hrefOf, isTranslated, pathIn } from "../paths.js";
import type { Masthead } from "../site-data.js";
import { pageSignature, type SiteFile } from "../site-file.js";

export interface Place {
  /** That of the English page. */
  path: string;
  masthead: Masthead;
}

const PlaceContext = createContext<Place & { words: Words }>(undefined as never);

export function usePlace(): Place & { words: Words } {
  return use(PlaceContext);
}

/** The language of the page being made. */
export function useWords(): Words {
  return usePlace().words;
}

/** `render` may use nothing but `inputs`, and files that never change. Inputs hold no wording, since all languages share them. */
export function htmlPages<Inputs>(
  place: Place,
  inputs: Inputs,
  render: (inputs: Inputs) => ReactNode,
): SiteFile<string>[] {
  const { path, masthead } = place;
  const Content = (): ReactNode => render(inputs);
  const fingerprints = [fingerprintOf(masthead), fingerprintOf([inputs])];
  return masthead.languages.slice(0, isTranslated(path) ? undefined : 1).map((words) => ({
    path: pathIn(words.code, path),
    inputs: fingerprints,
    signature: pageSignature,
    content: () => {
      const page = (
        <PlaceContext value={{ ...place, words }}>
          <Content />
        </PlaceContext>
      );
      return `${pageSignature}${cleanMarkup(renderToStaticMarkup(page))}\n`;
    },
  }));
}

/** Makes links from this page to a path from the export's root. They keep to the page's language where they can. */
export function useHrefOf(): (to: string, language?: string) => string {
  const { path, words } = usePlace();
  return (to, language = words.code) => hrefOf(pathIn(words.code, path), pathIn(language, to));
}

interface LinkProps {
  /** A path from the export's root. */
  to: string;
  anchor?: string;
  className?: string;
  children: ReactNode;
}

export function Link({ to, anchor, className, children }: LinkProps): ReactElement {
  const isToEnglish = useWords().code !== "en" && to.endsWith(".html") && !isTranslated(to);
  const href = useHrefOf()(to) + (anchor ? `#${anchor}` : "");
  return (
    <a className={className} href={href} hrefLang={isToEnglish ? "en" : undefined}>
      {children}
    </a>
  );
}

/** For a message's tag: `rich("See <link>the reasons</link>.", { link: linkTo(path) })`. */
export function linkTo(to: string, anchor?: string): (text: ReactNode) => ReactElement {
  return (text) => (
    <Link to={to} anchor={anchor}>
      {text}
    </Link>
  );
}

/** A market's, an agent's or the operator's own words, which no page translates. */
export function AsWritten({ children }: { children: ReactNode }): ReactNode {
  return asWritten(children, useWords());
}

/** In English it is plain text, which the feed can use. */
export function asWritten(text: ReactNode, { code }: Words): ReactNode {
  return code === "en" ? text : <span lang="en">{text}</span>;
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
