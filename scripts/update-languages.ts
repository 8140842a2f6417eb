// `npm run languages [CODE…]`: gives each language's file an empty entry for each message that it lacks, and drops those
// that the site no longer has. A new code gets a new file.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { execaSync } from "execa";
import { knownLanguages, languageFileOf } from "../src/engine/base/languages.js";
import { english, type Language } from "../src/site/language/language.js";
import { sourceMessages } from "./source-messages.js";

const wanted = sourceMessages();
const codes = process.argv.length > 2 ? process.argv.slice(2) : knownLanguages().slice(1);
const { code: _, ...template } = english;

for (const file of codes.map(languageFileOf)) {
  const language: Omit<Language, "code"> = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : template;
  const messages = Object.fromEntries([...wanted].map((each) => [each, language.messages[each] ?? ""]));
  writeFileSync(file, JSON.stringify({ ...language, messages }, null, 2));
  execaSync("biome", ["format", "--write", file], { preferLocal: true });
  console.log(`${file}: ${Object.values(messages).filter((text) => !text).length} of ${wanted.size} to translate`);
}
