import * as z from "zod";
import { util } from "zod/v4/core";
import { baselineStrategies, type Cli, clis, vendorClis } from "../../contract/contestant.js";
import { isDuelKey } from "../../contract/records.js";
import { commandLine, endpoint, ifWrongType, keyword, label, path, variableName } from "./values.js";

const maxContestants = 12;
const maxAllowed = 64;
/** Checks and the export use these beside contestants' keys. */
const reservedKeys = ["sandbox", "venue", "crowd"];

const tokenPrice = z.number(ifWrongType("must be dollars for a million tokens, such as 15")).min(0).max(10_000);
const rates = z.strictObject(
  { input: tokenPrice, output: tokenPrice, cached_input: tokenPrice.optional(), cache_write: tokenPrice.optional() },
  ifWrongType("must look like { input = 15, output = 75 }"),
);

export const contestantFields = z.strictObject({
  cli: keyword(clis),
  name: label.optional(),
  color: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'must look like "#D97757"')
    .optional(),
  model: label.regex(/^(?!-)/, "may not start with a hyphen").optional(),
  model_name: label.optional(),
  reasoning: z
    .string()
    .regex(/^\w[\w-]{0,31}$/, 'must be one word of up to 32 characters, such as "max"')
    .optional(),
  executable: path.optional(),
  command: commandLine.optional(),
  mounts: z.array(path).optional(),
  allow: z.array(endpoint, ifWrongType('must be a list, such as ["127.0.0.1:11434"]')).max(maxAllowed).optional(),
  env: z.array(variableName, 'must be a list of names, such as ["MY_KEY"]').optional(),
  venue_key_env: variableName.optional(),
  price: rates.optional(),
  helper_prices: z.record(z.string(), rates, "must be a table of prices, by model").optional(),
});

export type ContestantTable = z.infer<typeof contestantFields>;
type ContestantTables = Record<string, ContestantTable>;

/** Keys that would do nothing for any other kind of contestant. */
const onlyFor: [keyof ContestantTable, readonly Cli[]][] = [
  ["command", ["command"]],
  ["executable", vendorClis],
  ["helper_prices", vendorClis],
];

const table = contestantFields.superRefine((contestant, context) => {
  const refuse = (key: string, message: string): void => context.addIssue({ code: "custom", path: [key], message });
  for (const [key, kinds] of onlyFor) {
    if (contestant[key] && !kinds.includes(contestant.cli)) refuse(key, `does not apply to cli = "${contestant.cli}"`);
  }
  if (contestant.cli === "command" && !contestant.command) refuse("command", 'is needed with cli = "command"');
  if (contestant.helper_prices && !contestant.price) refuse("price", "is needed with helper_prices");
});

export const contestantTables: z.ZodType<ContestantTables> = z
  .unknown()
  // Before the record is read, because zod passes over a key named `__proto__`.
  .superRefine((tables, context) => {
    for (const key of util.isPlainObject(tables) ? Object.keys(tables) : []) {
      const message = faultOfKey(key);
      if (message) context.addIssue({ code: "custom", path: [key], message });
    }
  })
  .pipe(z.record(z.string(), table))
  .superRefine((tables, context) => {
    const entries = Object.entries(tables);
    if (entries.length === 0)
      context.addIssue("names nobody; add a contestant, or remove the table for the default roster");
    if (entries.length > maxContestants) context.addIssue(`names more than ${maxContestants} contestants`);
    for (const [key, { cli, model = key }] of entries) {
      if (cli !== "baseline" || baselineStrategies.some((strategy) => strategy === model)) continue;
      const message = `must be a baseline's strategy: ${baselineStrategies.join(", ")}`;
      context.addIssue({ code: "custom", path: [key, "model"], message });
    }
  });

function faultOfKey(key: string): string | null {
  if (!/^[a-z][a-z0-9_-]{0,31}$/.test(key)) {
    return "is also used as a file name, so it must be up to 32 lower-case letters, digits, - and _, starting with a letter";
  }
  return reservedKeys.includes(key) || isDuelKey(key) ? "is a key that Pitboss uses itself; choose another" : null;
}
