import { readdirSync } from "node:fs";
import { packagePath } from "./installation.js";

const dir = "data/languages";

/** English, and each language that has a file. */
export function knownLanguages(): string[] {
  const translated = readdirSync(packagePath(dir)).flatMap((name) => /^([\w-]+)\.json$/.exec(name)?.[1] ?? []);
  return ["en", ...translated.sort((left, right) => (left < right ? -1 : 1))];
}

export function languageFileOf(code: string): string {
  return packagePath(`${dir}/${code}.json`);
}
