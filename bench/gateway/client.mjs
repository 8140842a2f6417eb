// Takes turns as a CLI does, each with 100 kB of conversation, and prints each one's milliseconds to its first byte.
import { once } from "node:events";
import http from "node:http";
import https from "node:https";

const { ANTHROPIC_BASE_URL: baseUrl, ANTHROPIC_API_KEY: key } = process.env;
const { request } = baseUrl.startsWith("https") ? https : http;
const body = Buffer.alloc(100_000, "x");
// During the first and last turns, the other runs are starting or have ended.
const [firstTimed, lastTimed, turns] = [4, 13, 16];

for (let turn = 1; turn <= turns; turn++) {
  const startMs = performance.now();
  const sent = request(`${baseUrl}/v1/messages`, { method: "POST", headers: { "x-api-key": key } }).end(body);
  const [response] = await once(sent, "response");
  await once(response, "data");
  if (turn >= firstTimed && turn <= lastTimed)
    console.error(response.statusCode === 200 ? performance.now() - startMs : "failed");
  await once(response, "end");
}
