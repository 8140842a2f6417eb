import * as z from "zod";
import type { OfferedModel } from "../../../contract/agent.js";
import { parseObject } from "../../../text/json.js";
import { listOf, modelId, placeIn, reasoningLevel } from "../shared/catalogue-fields.js";
import type { CatalogueQuery } from "../vendor.js";

export const quietEnv = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1", DISABLE_AUTOUPDATER: "1" };

/** The catalogue has the newest model of each family, and does not rank the families. */
const familiesStrongestFirst = ["fable", "opus", "sonnet", "haiku"];

const replySchema = z.object({
  response: z.object({
    response: z.object({
      models: listOf(z.object({ resolvedModel: modelId, supportedEffortLevels: z.array(reasoningLevel).catch([]) })),
    }),
  }),
});

/** The models are in the reply to the request that opens a session. With no prompt after it, the CLI exits. */
export const claudeCatalogue: CatalogueQuery = {
  invoke: () => ({
    args: ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"],
    env: quietEnv,
    stdin: `${JSON.stringify({ type: "control_request", request_id: "1", request: { subtype: "initialize" } })}\n`,
  }),
  read(lines): OfferedModel[] {
    const place = ({ id }: OfferedModel): number => placeIn(familiesStrongestFirst, id.split("-")[1]);
    return lines
      .flatMap((line) => replySchema.safeParse(parseObject(line)).data?.response.response.models ?? [])
      .map((model) => ({ id: model.resolvedModel, reasoningLevels: model.supportedEffortLevels }))
      .sort((left, right) => place(left) - place(right) || right.id.localeCompare(left.id, "en", { numeric: true }));
  },
};
