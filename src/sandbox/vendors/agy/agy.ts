// Written from Antigravity's changelog and from published captures. The CLI itself has not been run.
import type { Invocation, Turn, Vendor } from "../vendor.js";
import { readAgyCatalogue } from "./catalogue.js";
import { readAgyLimits } from "./limits.js";
import { agyLogin, configDir, noUpdates } from "./login.js";
import { agyParser } from "./stream.js";

export const agy: Vendor = {
  install: {
    command: "Google's install script for the Antigravity CLI",
    // Earlier versions could exit 0 after several kinds of failure.
    minimumVersion: "1.5.0",
  },
  keyVariables: ["GEMINI_API_KEY"],
  api: null,
  login: agyLogin,
  // There is no flag for reasoning: the level is the last word of the model's id.
  invoke: ({ model, prompt, variables }) => ({
    args: [
      ...["--model", model, "--dangerously-skip-permissions", "--output-format", "stream-json"],
      ...["--disable-slash-commands", "-p", prompt],
    ],
    ...setupOf(variables),
  }),
  parser: agyParser,
  catalogue: {
    invoke: (variables) => ({ args: ["models"], ...setupOf(variables) }),
    needsCredential: true,
    read: readAgyCatalogue,
  },
  limits: {
    invoke: () => ({ args: ["-p", "/usage", "--output-format", "json"], env: noUpdates }),
    read: readAgyLimits,
  },
  modelSpelling: { ignoredParts: /^models\/|-customtools\b/g, reasoningSuffixes: ["low", "medium", "high"] },
};

function setupOf(variables: Turn["variables"]): Pick<Invocation, "env" | "files"> {
  const settings = { path: `${configDir}/settings.json`, content: JSON.stringify({ modelProvider: "gemini" }) };
  return { env: noUpdates, files: variables.GEMINI_API_KEY ? [settings] : [] };
}
