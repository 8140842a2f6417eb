// Small pieces that several pages use.

import type { ReactElement, ReactNode } from "react";
import type { FigureColumn } from "../../record/figures/figure.js";
import type { Optional } from "../../text/phrases.js";
import type { Words } from "../language/words.js";
import { agentPath } from "../paths.js";
import { each, Link, useWords } from "./page.js";

export function Section({
  title,
  about,
  anchor,
  children,
}: {
  title: string;
  about?: ReactNode;
  anchor?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section id={anchor}>
      <h2>{title}</h2>
      {about && <p className="about">{about}</p>}
      {children}
    </section>
  );
}

/** The top of a page: what kind it is, its title, and a sentence on what it shows. */
export function Heading({
  kind,
  title,
  children,
}: {
  kind?: ReactNode;
  title: ReactNode;
  children?: ReactNode;
}): ReactElement {
  return (
    <div className="heading">
      {kind && <p className="kind">{kind}</p>}
      <h1>{title}</h1>
      {children && <p className="lead">{children}</p>}
    </div>
  );
}

export type LabelledValue = [label: string, value: ReactNode];

/** Labelled values: as a row of large figures, or as a list. */
export function Facts({
  look,
  facts,
}: {
  look: "figures" | "list" | "terms";
  facts: Optional<LabelledValue>[];
}): ReactElement {
  return (
    <dl className={look}>
      {each(
        facts,
        (fact) =>
          fact && (
            <div>
              <dt>{fact[0]}</dt>
              <dd>{fact[1]}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function figureFacts<Line>(words: Words, figures: FigureColumn<Line>[], line: Line): LabelledValue[] {
  return figures.map(({ siteHead, siteText }) => [words.say(siteHead), siteText(line, words)]);
}

/** A value with a remark in small print under it. */
export function WithNote({ note, children }: { note: ReactNode; children: ReactNode }): ReactElement {
  return (
    <>
      {children}
      {note && <small>{note}</small>}
    </>
  );
}

export function Notice({ children }: { children: ReactNode }): ReactElement {
  return <p className="notice">{children}</p>;
}

export function AgentLink({ agent, name, color }: { agent: string; name: string; color: string }): ReactElement {
  return (
    <Link to={agentPath(agent)} className="agent">
      <svg className="swatch" color={safeColor(color)} viewBox="0 0 10 10" aria-hidden="true">
        <circle className="mark" cx="5" cy="5" r="5" />
      </svg>
      {name}
    </Link>
  );
}

/** Links to the pages before and after this one. */
export function Neighbours({
  older,
  newer,
}: Record<"older" | "newer", { to: string; label: string } | null>): ReactNode {
  const { say } = useWords();
  if (!older && !newer) return null;
  return (
    <nav className="neighbours" aria-label={say("Older and newer")}>
      {older && <Link to={older.to}>← {older.label}</Link>}
      {newer && (
        <Link to={newer.to} className="newer">
          {newer.label} →
        </Link>
      )}
    </nav>
  );
}

/** An export's colour is text from a configuration, so only a plain hex colour is used. */
export function safeColor(color: string): string {
  return /^#[0-9a-f]{6}$/i.test(color) ? color : "#808080";
}
