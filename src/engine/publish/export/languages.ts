import { readFileSync } from "node:fs";
import { Refusal } from "../../../contract/failure.js";
import { english, type Language } from "../../../site/language/language.js";
import { cleanLine } from "../../../text/clean.js";
import { knownLanguages, languageFileOf } from "../../base/languages.js";

/** The codes may be a stranger's, so each is held against the known ones before it names a file. */
export function readLanguages(codes: string[]): Language[] {
  const known = knownLanguages();
  return [...new Set([english.code, ...codes])].map((code) => {
    if (!known.includes(code)) {
      const named = JSON.stringify(cleanLine(code).slice(0, 20));
      throw new Refusal(`The export asks for the language ${named}, and this Pitboss has only ${known.join(", ")}.`);
    }
    return code === english.code ? english : { ...JSON.parse(readFileSync(languageFileOf(code), "utf8")), code };
  });
}
