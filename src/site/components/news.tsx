import type { ReactElement, ReactNode } from "react";
import type { News } from "../news/reading.js";
import { each } from "./page.js";

interface NewsProps {
  news: News;
  heading: "h2" | "h3";
  children?: ReactNode;
}

/** The body of an entry in a timeline. */
export function NewsStory({ news: { title, sentences, points }, heading: Title, children }: NewsProps): ReactElement {
  return (
    <div>
      <Title>{title}</Title>
      {sentences.length > 0 && <p className="rationale">{spaced(sentences)}</p>}
      {points.length > 0 && (
        <ul>
          {each(points, (point) => (
            <li>{point}</li>
          ))}
        </ul>
      )}
      {children}
    </div>
  );
}

export function spaced(sentences: ReactNode[]): ReactElement {
  return each(sentences.filter(Boolean), (sentence, index) => (
    <>
      {index > 0 && " "}
      {sentence}
    </>
  ));
}
