import type { ReactElement } from "react";
import type { Removal } from "../../record/transcripts/removals.js";
import { sitePaths, transcriptPagePath } from "../paths.js";
import { Link } from "./page.js";

/** `path` is that of the `.txt`, to which the transcript's page leads on. */
export function TranscriptLink({ path, removal }: { path: string; removal: Removal | null }): ReactElement {
  if (removal === "aged")
    return (
      <Link to={sitePaths.methodology} anchor="transcripts">
        Transcript aged out
      </Link>
    );
  return <Link to={transcriptPagePath(path)}>{removal ? "Transcript withdrawn" : "Transcript"}</Link>;
}
