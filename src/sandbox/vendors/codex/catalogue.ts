import * as z from "zod";
import type { OfferedModel } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { listOf, modelId, reasoningLevel } from "../shared/catalogue-fields.js";

/** Listed after the levels of reasoning, but a way of working: it sends the effort `disabled`. */
const workMode = "persistent";

const catalogueSchema = z.object({
  models: listOf(
    z.object({
      slug: modelId,
      priority: z.number(),
      visibility: z.string(),
      supported_reasoning_levels: z.array(z.object({ effort: reasoningLevel })).catch([]),
    }),
  ),
});

/** Reads `codex debug models`, in Codex's own order of priority. Models that it hides from its users come last. */
export function readCodexCatalogue(lines: string[]): OfferedModel[] {
  const models = catalogueSchema.safeParse(parseObject(lines.join("\n"))).data?.models ?? [];
  return models
    .sort((a, b) => Number(a.visibility !== "list") - Number(b.visibility !== "list") || a.priority - b.priority)
    .map((model) => ({
      id: model.slug,
      reasoningLevels: model.supported_reasoning_levels.flatMap(({ effort }) => (effort === workMode ? [] : effort)),
    }));
}
