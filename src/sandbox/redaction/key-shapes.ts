// Keys that can be told by their look. That depends on the text alone, so a mark here confirms nobody's guess.
// Every pattern starts at fixed characters and cannot go back over a long run, so a search takes linear time.
import { backwards } from "./forms.js";

/** From the first character to just past the last. */
export type Range = [start: number, end: number];

/** Not inside a word, unless that is an escape such as `\n` or `%3D`. */
const wordStart = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt]|%[\dA-F]{2})`;

/** How the keys of well-known services start. */
const prefixes = [
  "sk-", // OpenAI, Anthropic, OpenRouter and DeepSeek
  "xai-",
  "AIza|ya29\\.|GOCSPX-", // Google
  "gsk_|pplx-|tvly-|hf_|r8_", // Groq, Perplexity, Tavily, Hugging Face and Replicate
  "gh[pousr]_|github_pat_|glpat-|npm_|pypi-",
  "xox[abeprs]-|xapp-", // Slack
  "[rs]k_(?:live|test)_|whsec_", // Stripe
  "do[opr]_v1_", // DigitalOcean
];
const prefixedKey = new RegExp(String.raw`${wordStart}(?:${prefixes.join("|")})([\w-]{16,})`, "g");

/** Where a pattern has a group, only that is the secret. It is always at the match's end. */
const shapes = [
  new RegExp(String.raw`${wordStart}sk-(?:ant-[a-z]+\d\d|proj|svcacct|admin|or-v1)-[\w-]{16,}`, "g"),
  new RegExp(String.raw`${wordStart}A[KS]IA[A-Z\d]{16}\b`, "g"), // AWS
  /\bSG\.[\w-]{22}\.[\w-]{43}/g, // SendGrid
  /(?<!\d)\d{8,10}:AA[\w-]{33}/g, // Telegram
  /(?<=^|[^\w-]|\\[nrt])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*/g, // a JSON Web Token
  /(?:hooks\.slack\.com\/services|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{16,})/g,
  /:\/\/([^\s/@:"]{0,200}:[^\s/@"$]{1,200})(?=@)/g,
  /[Aa]uthorization\\?"?: \\?"?(?:Bearer|Basic) ([\w.+/=~-]{16,})/g,
  // A line of a `.env` file. A market's token is a number, in decimal or hex.
  /(?:(?:API|ACCESS|SECRET|PRIVATE)_?KEY|SECRET|PASSWORD|TOKEN(?!=\\?["']?(?:0x|\d+\b)))=\\?["']?([^\s"'\\$<({[]{8,200})(?![^\s"'\\])/g,
  /PRIVATE KEY(?: BLOCK)?-----(?:\s|\\+[nr]){1,8}([A-Za-z\d+/=]{16}[A-Za-z\d+/=\\\r\n]*)/g,
];

/** One search rules out nearly every line, which matters in a flood. */
const anyShape = new RegExp([prefixedKey, ...shapes].map(({ source }) => source).join("|"));

/** A run that is long enough to hold a key, in hex or base64. */
const encodedRun = /[A-Za-z\d+/]{28,}/g;
/** Every shape has such a run, and most text has none. */
const longWord = /\S{12}/;

/** The keys in a text: as they are, backwards, or in hex or base64. */
export function keyRangesIn(text: string): Range[] {
  if (!longWord.test(text)) return [];
  return [
    ...plainRangesIn(text),
    ...plainRangesIn(backwards(text)).map(([start, end]): Range => [text.length - end, text.length - start]),
    ...[...text.matchAll(encodedRun)].filter(([run]) => holdsKey(run)).map((match) => rangeOf(match, match[0])),
  ];
}

function plainRangesIn(text: string): Range[] {
  if (!anyShape.test(text)) return [];
  const prefixed = [...text.matchAll(prefixedKey)].filter(([, body = ""]) => looksRandom(body));
  return [
    ...prefixed.map((match) => rangeOf(match, match[0])),
    ...shapes.flatMap((shape) => [...text.matchAll(shape)].map((match) => rangeOf(match, match[1] ?? match[0]))),
  ];
}

/** A slug such as `sk-telecom-vs-gen-g-2026-10-13` is short words, with no capital inside one. */
function looksRandom(body: string): boolean {
  return /[A-Za-z\d]{20}/.test(body) || (/\d/.test(body) && /[a-z\d][A-Z]/.test(body));
}

function holdsKey(run: string): boolean {
  const decoded = Buffer.from(run, /^[\da-f]+$/i.test(run) ? "hex" : "base64").toString("latin1");
  return /[!-~]{20}/.test(decoded) && plainRangesIn(decoded).length > 0;
}

function rangeOf(match: RegExpExecArray, tail: string): Range {
  const end = match.index + match[0].length;
  return [end - tail.length, end];
}
