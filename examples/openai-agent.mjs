// A small agent for Pitboss, which asks a model on any OpenAI-compatible server. docs/contestants.md says how to enter it.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { BENCH_TASK, BENCH_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
const task = JSON.parse(readFileSync(BENCH_TASK, "utf8"));
/** Change this, or pass another as the first argument, to make a second version. */
const [advice = "Start from the market's prices, and move only for a reason."] = process.argv.slice(2);

const request = `Forecast these prediction markets. ${advice}
Reply with one JSON object: {"forecasts": [{"id": "…", "probabilities": {"OUTCOME": 0.5}, "why": "one sentence"}]}
${JSON.stringify(task.markets)}`;

const reply = await ask(request);
console.log(reply);
if (task.kind === "round") bet(task.markets[0], forecastIn(reply));

async function ask(content) {
  if (!OPENAI_BASE_URL) leave(1, "OPENAI_BASE_URL is not set. Put it in secrets.env, and name it in `env`.");
  const response = await fetch(`${OPENAI_BASE_URL.replace(/\/+$/, "")}/chat/completions`, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: `Bearer ${OPENAI_API_KEY ?? "none"}` },
    body: JSON.stringify({ model: BENCH_MODEL, messages: [{ role: "user", content }] }),
  }).catch((error) => leave(75, `The server cannot be reached: ${error.cause?.message ?? error.message}`));
  // Exit 75 says that infrastructure failed. It voids a round for everyone, so a request that was wrong does not use it.
  const isOutage = response.status >= 500 || [401, 403, 429].includes(response.status);
  if (!response.ok) leave(isOutage ? 75 : 1, `HTTP ${response.status}: ${(await response.text()).slice(0, 300)}`);
  const { choices, usage } = await response.json();
  if (usage) {
    const { prompt_tokens: input_tokens, completion_tokens: output_tokens, prompt_tokens_details: details } = usage;
    console.error(
      `BENCH_USAGE ${JSON.stringify({ input_tokens, output_tokens, cached_input_tokens: details?.cached_tokens })}`,
    );
  }
  return choices[0].message.content;
}

/** Models put their answer after their thoughts, which may have braces of their own. */
function forecastIn(text) {
  const start = [...text.matchAll(/\{\s*"forecasts"/g)].at(-1)?.index;
  try {
    return JSON.parse(text.slice(start, text.lastIndexOf("}") + 1)).forecasts[0];
  } catch {
    leave(1, "The model's reply has no forecast that can be read.");
  }
}

/** Backs the outcome whose forecast is furthest above its price. Labels may be in any case, and numbers percentages. */
function bet({ outcomes, prices }, forecast) {
  const given = new Map(Object.entries(forecast?.probabilities ?? {}).map(([label, n]) => [label.toLowerCase(), n]));
  const weights = outcomes.map((outcome) => Number(given.get(outcome.toLowerCase())));
  const total = weights.reduce((sum, weight) => sum + weight);
  if (!(total > 0)) leave(1, "The model did not give a probability for every outcome.");
  const [best] = outcomes
    .map((outcome, index) => ({ outcome, chance: weights[index] / total, price: prices[index] }))
    .sort((a, b) => b.chance - b.price - (a.chance - a.price));
  const order = [
    `--outcome=${best.outcome}`,
    `--confidence=${best.chance}`,
    `--rationale=${forecast.why || "No reason given."}`,
  ];
  process.exitCode = spawnSync("bench", ["bet", ...order], { stdio: "inherit" }).status;
}

function leave(exitCode, message) {
  console.error(message);
  process.exit(exitCode);
}
