import * as z from "zod";
import type { OfferedModel } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { modelId, placeIn, reasoningLevel } from "../shared/catalogue-fields.js";
import { optional } from "../shared/streams/fields.js";
import type { CatalogueQuery } from "../vendor.js";

/** The server lists the levels in no stated order. */
const levelsStrongestFirst = ["max", "xhigh", "high", "medium", "low", "minimal", "none"];

const infoSchema = z.object({
  id: modelId,
  hidden: z.boolean().catch(false),
  reasoning_efforts: z.array(z.object({ value: reasoningLevel })).catch([]),
});

const cacheSchema = z.object({ models: z.record(z.string(), optional(z.object({ info: infoSchema }))) });

/**
 * What `grok models` prints has no reasoning levels, and is an old built-in list if the server cannot be reached. The
 * file that it saves has neither fault.
 */
export const grokCatalogue: CatalogueQuery = {
  invoke: () => ({ args: ["--no-auto-update", "models"], env: { GROK_TELEMETRY_ENABLED: "0" } }),
  savedFile: ".grok/models_cache.json",
  needsCredential: true,
  read(lines): OfferedModel[] {
    const place = (level: string): number => placeIn(levelsStrongestFirst, level);
    return Object.values(cacheSchema.safeParse(parseObject(lines.join("\n"))).data?.models ?? {})
      .flatMap((model) => model?.info ?? [])
      .sort((left, right) => flagshipVersionOf(right) - flagshipVersionOf(left))
      .map(({ id, reasoning_efforts }) => ({
        id,
        reasoningLevels: reasoning_efforts.map(({ value }) => value).sort((left, right) => place(right) - place(left)),
      }));
  },
};

/** The version as a decimal, so 4.20 is before 4.7. It is 0 for a hidden model, and for a variant such as `-fast`. */
function flagshipVersionOf({ id, hidden }: z.infer<typeof infoSchema>): number {
  return hidden ? 0 : Number(/^grok-(\d+(?:\.\d+)?)$/.exec(id)?.[1] ?? 0);
}
