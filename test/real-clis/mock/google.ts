import type { Protocol } from "./protocol.js";

const error = (code: number, status: string, details: object[] = []) => ({
  status: code,
  json: { error: { code, message: "The mock says no.", status, details } },
});

const usageMetadata = { promptTokenCount: 1200, candidatesTokenCount: 30, totalTokenCount: 1250 };

export const google: Protocol = {
  turnOf({ path, body }) {
    const model = /^\/v1beta\/models\/(.+):streamGenerateContent$/.exec(path)?.[1];
    if (!model) return null;
    const { generationConfig, tools, contents } = JSON.parse(body);
    return {
      model,
      effort: generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
      hasWebSearch: JSON.stringify(tools ?? []).includes('"google_web_search"'),
      hasToolResult: JSON.stringify(contents).includes('"functionResponse"'),
    };
  },
  reply(move, { model }) {
    const call = "tool" in move ? { name: move.tool, args: move.input } : { name: "run_shell_command", args: move };
    const part = "text" in move ? move : { functionCall: call };
    const candidates = [{ content: { role: "model", parts: [part] }, finishReason: "STOP", index: 0 }];
    return { isBilled: true, events: [{ candidates, usageMetadata, modelVersion: model }] };
  },
  /** The fetch tool first asks Google to fetch the page. Given nothing, it does so itself. */
  sideReply({ path, body }) {
    if (!path.endsWith(":generateContent")) return undefined;
    const parts = [{ text: body.includes('"urlContext"') ? "" : "A summary." }];
    const candidates = [{ content: { role: "model", parts }, finishReason: "STOP", index: 0 }];
    return { isBilled: true, json: { candidates, usageMetadata } };
  },
  troubles: {
    "dead-login": error(401, "UNAUTHENTICATED"),
    "usage-limit": error(429, "RESOURCE_EXHAUSTED", [
      {
        "@type": "type.googleapis.com/google.rpc.QuotaFailure",
        violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel-FreeTier" }],
      },
    ]),
    outage: error(500, "INTERNAL"),
  },
};
