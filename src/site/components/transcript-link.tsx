import type { ReactElement } from "react";
import type { Removal } from "../../record/transcripts/removals.js";
import { Link } from "./page.js";

const removalWords: Record<Removal, string> = { withdrawn: "Transcript withdrawn", aged: "Transcript aged out" };

export function TranscriptLink({ path, removal }: { path: string; removal: Removal | null }): ReactElement {
  return removal ? <small>{removalWords[removal]}</small> : <Link to={path}>Transcript</Link>;
}
