import type { ReactElement } from "react";
import type { Removal } from "../../record/transcripts/removals.js";
import { transcriptPagePath } from "../paths.js";
import { Link } from "./page.js";

/** `path` is that of the `.txt`, to which the transcript's page leads on. */
export function TranscriptLink({ path, removal }: { path: string; removal: Removal | null }): ReactElement {
  if (removal === "aged") return <small>Transcript aged out</small>;
  return <Link to={transcriptPagePath(path)}>{removal ? "Transcript withdrawn" : "Transcript"}</Link>;
}
