/** The ways in which one vendor spells the same model differently, beyond those that all vendors share. */
export interface ModelSpelling {
  /** Matches the parts of a lower-case id that do not change the model. The pattern needs the `g` flag. */
  ignoredParts: RegExp;
  /** Reasoning levels that may end an id. They are compared only if both ids have one. */
  reasoningSuffixes?: string[];
}

/** Release dates and channels. */
const commonIgnoredParts = /[-@]20\d\d-?\d\d-?\d\d$|-latest\b|-preview(?:-\d\d-\d+)?/g;

/** Whether two names mean one model, as `owl-3.1-pro` and `Owl 3.1 Pro` do. A single word, like `owl`, is an alias. */
export function isSameModel(requested: string, reported: string, spelling?: ModelSpelling): boolean {
  const wanted = parseName(requested, spelling);
  const got = parseName(reported, spelling);
  if (wanted.reasoning && got.reasoning && wanted.reasoning !== got.reasoning) return false;
  const isAlias = /^[a-z]+$/.test(wanted.name);
  return isAlias ? got.name.split("-").includes(wanted.name) : wanted.name === got.name;
}

function parseName(text: string, spelling?: ModelSpelling): { name: string; reasoning: string | undefined } {
  const id = text.toLowerCase().replaceAll(" ", "-");
  const bareId = (spelling ? id.replace(spelling.ignoredParts, "") : id).replace(commonIgnoredParts, "");
  const words: string[] = bareId.match(/[a-z]+|\d+/g) ?? [];
  const endsInReasoning = words.length > 1 && spelling?.reasoningSuffixes?.includes(words.at(-1) ?? "");
  const reasoning = endsInReasoning ? words.pop() : undefined;
  return { name: words.join("-"), reasoning };
}
