import shippedChangelog from "../../../data/changelog.json" with { type: "json" };
import type { ChangelogEntry } from "../../contract/records.js";

export const methodologyChangelog: ChangelogEntry[] = shippedChangelog.map((entry) => ({
  ...entry,
  params: {},
  source: "methodology",
}));
