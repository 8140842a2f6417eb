import type { ReactElement } from "react";
import { cleanLine } from "../../text/clean.js";
import { agentPath, badgePath, hrefOf } from "../paths.js";
import { Command } from "./command.js";
import { useHrefOf, usePlace } from "./page.js";
import { Section } from "./parts.js";

export function BadgeSection({ agent, name, alt }: Record<"agent" | "name" | "alt", string>): ReactElement {
  const { masthead, words } = usePlace();
  const { say } = words;
  const { benchmark, rootAddress } = masthead;
  // A bracket would end Markdown's link early.
  const addressOf = (path: string): string =>
    `${rootAddress ?? ""}${hrefOf("", path)}`.replaceAll("(", "%28").replaceAll(")", "%29");
  const markdownAlt = `${cleanLine(name)} on ${benchmark}`.replace(/[\\[\]<>`*_&|~$]/g, "\\$&");
  const about = say("Paste this line into a Markdown file. The badge changes as results come in.");
  return (
    <Section
      title={say("A badge")}
      about={rootAddress ? about : `${about} ${say("Put this site’s address before both paths.")}`}
    >
      <img className="badge" src={useHrefOf()(badgePath(agent))} alt={alt} loading="lazy" />
      <Command>{`[![${markdownAlt}](${addressOf(badgePath(agent))})](${addressOf(agentPath(agent))})`}</Command>
    </Section>
  );
}
