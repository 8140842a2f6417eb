import * as z from "zod";
import type { OfferedModel } from "../../../contract/agent.js";
import { parseJson } from "../../../text/json.js";
import { listOf, modelId, placeIn } from "../shared/catalogue-fields.js";

const tiersStrongestFirst = ["pro", "flash", "flash-lite"];
/** A model of another tier may be a new flagship, unless it is for another job. */
const otherJobs = /embed|image|tts|live|audio|robot|computer/;

const catalogueSchema = listOf(z.object({ id: modelId }));

/** Reads `gemini --list-models`, which has no ranks. The newest generation is first, and within it the highest tier. */
export function readGeminiCatalogue(lines: string[]): OfferedModel[] {
  const models = catalogueSchema.safeParse(parseJson(lines.join("\n"))).data ?? [];
  return models
    .map(({ id }) => {
      const [, major = 0, minor = 0, tier] = otherJobs.test(id)
        ? []
        : (/^gemini-(\d+)(?:\.(\d+))?-(flash-lite|[a-z]+)/.exec(id) ?? []);
      return { id, major: Number(major), minor: Number(minor), place: placeIn(tiersStrongestFirst, tier) };
    })
    .sort((left, right) => right.major - left.major || left.place - right.place || right.minor - left.minor)
    .map(({ id }) => ({ id: id.replace(/-customtools$/, ""), reasoningLevels: [] }));
}
