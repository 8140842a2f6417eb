import { existsSync } from "node:fs";
import { Refusal } from "../../contract/failure.js";
import { readText } from "../base/input/read-text.js";

const maxBytes = 256 * 1024;
const assignment = /^(?:export\s+)?([A-Za-z_]\w*)\s*=\s?(?:"([^"]*)"|'([^']*)'|([^\s"'#]\S*))?(?:\s+#.*)?$/;

/** Node's own `parseEnv` skips a wrong line and cuts a value at `#`, and either would look like a dead login. */
export function readSecrets(file: string): Record<string, string> {
  if (!existsSync(file)) return {};
  const secrets = new Map<string, string>();
  for (const [index, text] of readText(file, maxBytes)
    .split(/\r\n?|\n/)
    .entries()) {
    const line = text.trim();
    if (line === "" || line.startsWith("#")) continue;
    const [, name, ...spellings] = assignment.exec(line) ?? [];
    if (!name)
      throw new Refusal(`${file}, line ${index + 1}: expected NAME=value on one line. Quote a value that has spaces.`);
    // An empty value is a blank in the template, and does not hide the environment's.
    const value = spellings.find(Boolean);
    if (value) secrets.set(name, value);
  }
  return Object.fromEntries(secrets);
}
