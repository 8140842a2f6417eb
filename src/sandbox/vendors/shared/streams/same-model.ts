/** Antigravity ends an id with the reasoning level. */
const efforts = new Set(["low", "medium", "high"]);

/** Release dates, channels and context sizes, which vendors add to an id without changing the model. */
const decoration = /^models\/|\[\w+\]|[-@]20\d\d-?\d\d-?\d\d$|-(?:build|latest|customtools)\b|-preview(?:-\d\d-\d+)?/g;

/** Whether two names mean one model, as `gemini-3.1-pro-high` and `Gemini 3.1 Pro (High)` do. */
export function isSameModel(requested: string, reported: string): boolean {
  const wanted = parseName(requested);
  const got = parseName(reported);
  if (wanted.effort && got.effort && wanted.effort !== got.effort) return false;
  const isAlias = /^[a-z]+$/.test(wanted.name);
  return isAlias ? got.name.split("-").includes(wanted.name) : wanted.name === got.name;
}

function parseName(text: string): { name: string; effort: string | null } {
  const words: string[] =
    text
      .toLowerCase()
      .replaceAll(" ", "-")
      .replace(decoration, "")
      .match(/[a-z]+|\d+/g) ?? [];
  const effort = words.length > 1 && efforts.has(words.at(-1) ?? "") ? words.pop() : null;
  return { name: words.join("-"), effort: effort ?? null };
}
