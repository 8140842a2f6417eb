import type { Redact } from "../../contract/agent.js";
import { cutText, oneLine } from "../../text/trim.js";

const link =
  /[a-z]:\/\/|\bwww\.|[\p{L}\p{N}]\.((com|net|org|io|ai|dev|xyz|co|gg|ly|me|app|tv|info|to|sh)\b|[a-z]{2,}\/)/iu;
const mention = /(?<![\p{L}\p{N}])@[\p{L}\p{N}_]/u;

interface JudgedQuote {
  quote: string | null;
  dropped: string | null;
}

/** A quote goes on a public card. One that is not allowed is dropped with a reason, and the bet stands. */
export function judgeQuote(text: string, maxChars: number): JudgedQuote {
  const quote = oneLine(text);
  // Full-width and invisible characters must not smuggle a link past the patterns.
  const plain = quote.normalize("NFKC").replace(/\p{Cf}/gu, "");
  if ([...quote].length > maxChars) return { quote: null, dropped: `it is over ${maxChars} characters` };
  if (link.test(plain)) return { quote: null, dropped: "it has a link" };
  if (mention.test(plain)) return { quote: null, dropped: "it has an @mention" };
  return { quote: quote === "" ? null : quote, dropped: null };
}

/** A quote is judged as it was written, and again once redacted, since a mark can complete a link or a mention. */
export function keptQuote(text: string, maxChars: number, redact: Redact): JudgedQuote {
  const written = judgeQuote(text, maxChars);
  return written.quote === null ? written : judgeQuote(cutText(redact(written.quote), maxChars), maxChars);
}
