// What every page has around its content: the head's tags, the masthead, the switch of language and the footer.
import type { ReactElement, ReactNode } from "react";
import { type Message, message } from "../../text/message.js";
import type { Words } from "../language/words.js";
import { isTranslated, pathIn, sitePaths } from "../paths.js";
import { AsWritten, each, Link, linkTo, useHrefOf, usePlace } from "./page.js";

const contentSecurityPolicy =
  "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'";

const sections: [label: Message, path: string][] = [
  [message("Standings"), sitePaths.home],
  [message("Forecasts"), sitePaths.sweeps],
  [message("Bets"), sitePaths.rounds],
  [message("Questions"), sitePaths.questions],
  [message("Method"), sitePaths.methodology],
  [message("Incidents"), sitePaths.incidents],
  [message("Verify"), sitePaths.verify],
  [message("Data"), sitePaths.data],
];

interface PageProps {
  title: string;
  /** What a shared link shows under the title. */
  description: string;
  /** The path of the section that the page belongs to. */
  section: string;
  /** The path of the picture that a shared link shows, if the page has one. */
  card?: string | null;
  children: ReactNode;
}

export function Page({ children, ...props }: PageProps): ReactElement {
  const { path, masthead, words } = usePlace();
  const { say, rich } = words;
  const { benchmark, rehearsal, operator } = masthead;
  const href = useHrefOf();
  const inEnglish = (text: ReactNode): ReactElement => (
    <a href={href(path, "en")} hrefLang="en">
      {text}
    </a>
  );
  return (
    <html lang={words.code}>
      <Head {...props} />
      <body>
        <header>
          <a className="skip" href="#content">
            {say("Skip to the content")}
          </a>
          {rehearsal && (
            <p className="rehearsal">
              {rich(
                "<strong>Rehearsal.</strong> These markets were replayed from a file and may be invented. Nothing here is a result of the benchmark.",
              )}
            </p>
          )}
          <div className="masthead">
            <Link to={sitePaths.home} className="brand">
              {benchmark}
            </Link>
            <Languages section={props.section} />
            <nav aria-label={say("Sections")}>
              {each(sections, ([label, to]) => (
                <a href={href(to)} aria-current={to === path ? "page" : to === props.section || undefined}>
                  {say(label)}
                </a>
              ))}
            </nav>
          </div>
          {words.code !== "en" && (
            <p className="translated">
              {rich("An AI model translated this page. Where they differ, <link>the English page</link> decides.", {
                link: inEnglish,
              })}
            </p>
          )}
        </header>
        <main id="content">{children}</main>
        <footer>
          {props.card && (
            <p>
              <Link to={props.card}>{say("A picture of this page, to share")}</Link>
            </p>
          )}
          {operator && <p>{rich("Run by {operator}", { operator: <AsWritten>{operator}</AsWritten> })}</p>}
          <p>
            {rich(
              "The methodology and its prompts are by SKALE Labs. These pages were made by Pitboss from the <data>published data</data>, which <verify>anyone can check</verify>. Follow the <feed>feed</feed>.",
              { data: linkTo(sitePaths.data), verify: linkTo(sitePaths.verify), feed: linkTo(sitePaths.feed) },
            )}
          </p>
        </footer>
      </body>
    </html>
  );
}

function Head({ title, description, card }: Omit<PageProps, "children">): ReactElement {
  const { path, masthead, words } = usePlace();
  const { say } = words;
  const { benchmark, rehearsal, rootAddress, languages } = masthead;
  const href = useHrefOf();
  const addressOf = (to: string, language: string): string =>
    rootAddress ? rootAddress + pathIn(language, to).replace(/^(\w+\/)?index\.html$/, "$1") : href(to, language);
  const siteName = rehearsal ? say("{benchmark} rehearsal", { benchmark }) : benchmark;
  const summary = rehearsal ? `${say("A rehearsal on replayed markets.")} ${description}` : description;
  return (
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
      {rootAddress && <meta property="og:url" content={addressOf(path, words.code)} />}
      {card && (
        <>
          <meta property="og:image" content={addressOf(card, words.code)} />
          <meta property="og:image:width" content="1200" />
          <meta property="og:image:height" content="630" />
          <meta property="og:image:alt" content={summary} />
          <meta name="twitter:card" content="summary_large_image" />
        </>
      )}
      {each(isTranslated(path) ? languages : [words], ({ code }) => (
        <link rel="alternate" hrefLang={code} href={addressOf(path, code)} />
      ))}
      <link rel="stylesheet" href={href(sitePaths.style)} />
      <link rel="icon" href={href(sitePaths.icon)} />
      <link rel="alternate" type="application/atom+xml" title={siteName} href={href(sitePaths.feed)} />
    </head>
  );
}

/** From a page that is in English alone, another language leads to the page's section, which it names in its own words. */
function Languages({ section }: { section: string }): ReactElement | null {
  const { path, masthead, words } = usePlace();
  const href = useHrefOf();
  if (masthead.languages.length === 1) return null;
  const [label] = sections.find(([, to]) => to === section) ?? [];
  const textOf = ({ code, name, say }: Words): string => {
    if (isTranslated(path)) return name;
    return code === words.code ? "This page is in English only" : `${name} → ${label ? say(label) : ""}`;
  };
  return (
    <nav className="languages" aria-label={words.say("Language")}>
      {each(masthead.languages, (other) => (
        <a
          href={href(isTranslated(path) || other.code === words.code ? path : section, other.code)}
          lang={other.code}
          hrefLang={other.code}
          aria-current={other.code === words.code || undefined}
        >
          {textOf(other)}
        </a>
      ))}
    </nav>
  );
}
