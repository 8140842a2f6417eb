// Written from Antigravity's changelog and from published captures. The CLI itself has not been run.
import { z } from "zod";
import type { Login } from "../shared/logins/login-format.js";
import type { Vendor } from "../vendor.js";
import { agyParser } from "./stream.js";

const configDir = ".gemini/antigravity-cli";
const noUpdates = { AGY_CLI_DISABLE_AUTO_UPDATE: "true" };

const loginSchema = z.object({
  auth_method: z.string().optional(),
  token: z.object({
    access_token: z.string().min(1),
    token_type: z.string().optional(),
    refresh_token: z.string().optional(),
    expiry: z.iso.datetime({ offset: true }),
  }),
});

export const agy: Vendor = {
  npmPackage: null,
  installCommand: "Google's install script for the Antigravity CLI",
  // Before this, it had several ways to exit 0 on failure.
  minimumVersion: "1.5.0",
  // The reasoning level is the end of the model's id.
  invoke: ({ model, prompt, variables }) => ({
    args: [
      ...["--model", model, "--dangerously-skip-permissions", "--output-format", "stream-json"],
      ...["--disable-slash-commands", "-p", prompt],
    ],
    env: noUpdates,
    files: variables.GEMINI_API_KEY
      ? [{ path: `${configDir}/settings.json`, content: JSON.stringify({ modelProvider: "gemini" }) }]
      : [],
  }),
  parser: agyParser,
  login: loginSchema.transform(toLogin),
};

function toLogin({ auth_method, token: { refresh_token, ...token } }: z.infer<typeof loginSchema>): Login {
  const file = { path: `${configDir}/antigravity-oauth-token`, content: JSON.stringify({ auth_method, token }) };
  return {
    expiresAtMs: Date.parse(token.expiry),
    copy: { env: {}, files: [file], secrets: [token.access_token] },
    renewal: refresh_token ? { args: ["-p", "/usage", "--output-format", "json"], env: noUpdates } : null,
  };
}
