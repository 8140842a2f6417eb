import type { RunnerOptions } from "../agent-runner.js";

const secretName = /(^|_)((API)?KEY|TOKEN|SECRET|PASS(WORD|WD|PHRASE)?|PIN|AUTH|COOKIE|CREDENTIALS?)(_|$)/i;
const settingName = /^(LANG|LC_\w+|TZ|TERM|\w*PATH|NO_PROXY)$|(^|_)(MODEL|DIR|FILE|HOME|REGION)$/i;
/** A short word, a short number, or a server's address with nothing in it that could let anyone in. */
const plainValue = /^([A-Za-z][a-z]{0,11}|[\d.]{1,8}|https?:\/\/[\w.:-]+(\/|\/v\d+\/?)?)$/;

/** A value is a secret unless it is plainly a setting, and always if its name says so. */
export function secretsAmong(variables: Record<string, string>): string[] {
  return Object.entries(variables)
    .filter(([name, value]) => secretName.test(name) || !(settingName.test(name) || plainValue.test(value)))
    .map(([, value]) => value.trim());
}

/** What comes from `secrets.env` is a secret whatever its name or look, except a model's id that the roster publishes. */
export function declaredSecretsAmong(
  variables: [name: string, value: string][],
  { secretNames = [], contestants }: RunnerOptions,
): string[] {
  return variables
    .filter(([name]) => secretNames.includes(name))
    .map(([, value]) => value.trim())
    .filter((value) => !contestants.some(({ model }) => model === value));
}
