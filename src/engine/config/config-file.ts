import { TomlDate } from "smol-toml";
import * as z from "zod";
import { severities } from "../../contract/notices.js";
import { rulesSchema } from "../../contract/rules.js";
import { knownLanguages } from "../base/languages.js";
import { shippedAuthorities } from "./authorities.js";
import { contestantTables } from "./contestant-table.js";
import { refuseSharedNames } from "./distinct-names.js";
import { commandLine, exactWebAddress, ifWrongType, keyword, path, prose, webAddress } from "./values.js";
import { watchList } from "./watch-list.js";

const seasonDate = z.preprocess(
  (value) => (value instanceof TomlDate ? value.toISOString() : value),
  z.iso.date("must be a date such as 2026-10-09"),
);

const seasons = z
  .array(seasonDate, 'must be a list of dates, such as ["2026-10-09"]')
  .refine((dates) => dates.every((date, index) => date > (dates[index - 1] ?? "")), "must be in order, each date once");

const paperOnly = keyword(["paper", "live"])
  .default("paper")
  .pipe(z.literal("paper", 'can be "live" only with kind = "agentpit"'));

const venue = z.looseObject({ kind: keyword(["agentpit", "polymarket", "replay"]).default("agentpit") }).pipe(
  z.discriminatedUnion("kind", [
    z.strictObject({
      kind: z.literal("agentpit"),
      url: webAddress.default("https://api.agentpit.dev"),
      orders: keyword(["paper", "live"]).default("paper"),
    }),
    z.strictObject({
      kind: z.literal("polymarket"),
      url: webAddress.default("https://gamma-api.polymarket.com"),
      clob_url: webAddress.default("https://clob.polymarket.com"),
      data_url: webAddress.default("https://data-api.polymarket.com"),
      orders: paperOnly,
    }),
    z.strictObject({ kind: z.literal("replay"), file: path, orders: paperOnly }),
  ]),
);

const publish = z
  .strictObject({
    dir: path.optional(),
    command: commandLine.optional(),
    timeout_seconds: z.int().min(1).max(3600).default(120),
    pages: z.boolean().default(false),
    operator: prose.optional(),
    // A browser shows the home page's address with its file.
    site: webAddress.transform((address) => address.replace(/\/index\.html$/, "")).optional(),
    disclosure: prose.optional(),
    transcript_days: z.int().min(1).max(36_500).optional(),
    languages: z.array(keyword(knownLanguages())).default(["en", "hi", "tr", "ta"]),
    source: webAddress.optional(),
  })
  .refine(({ dir, command }) => dir || !command, { path: ["dir"], error: "is needed, because the command runs there" });

const alerts = z
  .strictObject({
    command: commandLine.optional(),
    min_severity: keyword(severities).default("info"),
    heartbeat: commandLine.optional(),
    digest_hour_utc: z.int("must be an hour from 0 to 23").min(0).max(23).optional(),
  })
  .refine(({ command, digest_hour_utc }) => command || digest_hour_utc === undefined, {
    path: ["digest_hour_utc"],
    error: "needs [alerts].command, through which the digest is sent",
  });

const sandbox = z
  .strictObject({
    network: keyword(["private", "shared"]).default("private"),
    hide_keys: z.boolean().optional(),
    watch: watchList.default([]),
  })
  .refine(({ network, hide_keys }) => network === "private" || !hide_keys, {
    path: ["hide_keys"],
    error: 'can be true only with network = "private"',
  });

const cap = z
  .number(ifWrongType("must be dollars as a plain number, such as 60"))
  .positive("must be above 0. To stop all play, use `pitboss pause`")
  .max(1e9);

const maxAuthorities = 8;

const timestamps = z
  .record(
    z.string(),
    z.strictObject(
      { url: exactWebAddress.optional(), root: path.optional() },
      ifWrongType("must be in a table of its own, such as [timestamps.ours]"),
    ),
  )
  .superRefine((tables, context) => {
    const refuse = (path: string[], message: string): void => context.addIssue({ code: "custom", path, message });
    const keys = Object.keys(tables).map((key) => key.toLowerCase());
    if (keys.length > maxAuthorities) refuse([], `may name at most ${maxAuthorities} authorities`);
    if (new Set(keys).size < keys.length) refuse([], "names an authority twice");
    const shipped = [...shippedAuthorities.keys()].join(", ");
    for (const [key, { url, root }] of Object.entries(tables)) {
      // The key becomes part of a file's name.
      if (!/^[a-z][\w-]{0,31}$/i.test(key)) refuse([key], "must be a word of up to 32 letters, digits and hyphens");
      else if (!shippedAuthorities.has(key.toLowerCase()) && !(url && root)) {
        refuse([key], `needs a url and a root, since it is not one of ${shipped}`);
      }
    }
  });

/** `pitboss.toml` as it is written. */
export const configFileSchema = z.strictObject({
  seasons: seasons.optional(),
  venue: venue.prefault({}),
  contestants: contestantTables.superRefine(refuseSharedNames).optional(),
  rules: rulesSchema.prefault({}),
  publish: publish.prefault({}),
  timestamps: timestamps.prefault({}),
  alerts: alerts.prefault({}),
  sandbox: sandbox.prefault({}),
  budget: z.strictObject({ daily_usd: cap.optional(), monthly_usd: cap.optional() }).prefault({}),
});

export type ConfigFile = z.infer<typeof configFileSchema>;
