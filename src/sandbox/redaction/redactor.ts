import { keyRangesIn } from "./key-shapes.js";
import { KnownSecrets, pieceLength } from "./known-secrets.js";

export const redactionMark = "[redacted]";

/**
 * Removes from text the given secrets, and whatever has the shape of a key. A mark tells the text's writer that it
 * wrote a secret, so a redactor must be given only secrets that the writer was given.
 */
export class Redactor {
  private readonly secrets: KnownSecrets;

  constructor(secrets: string[]) {
    this.secrets = new KnownSecrets(secrets);
  }

  readonly redact = (text: string): string => {
    const ranges = [...this.secrets.rangesIn(text), ...keyRangesIn(text)].sort(([a], [b]) => a - b);
    let clean = "";
    let copiedTo = 0;
    for (const [start, end] of ranges) {
      if (start >= copiedTo) clean += text.slice(copiedTo, start) + redactionMark;
      copiedTo = Math.max(copiedTo, end);
    }
    return clean + text.slice(copiedTo);
  };

  /**
   * The redacted start of a text. The characters next to the cut are dropped too, since they could be a piece of a
   * secret that is too short to recognise.
   */
  redactStart(text: string, maxChars: number): string {
    if (text.length <= maxChars) return this.redact(text);
    const start = this.redact(text.slice(0, maxChars)).slice(0, -pieceLength);
    return `${start.replace(/[\ud800-\udbff]$/, "")}… (${text.length} characters in all)`;
  }

  redactEnd(text: string, maxChars: number): string {
    return text.length <= maxChars ? this.redact(text) : this.redact(text.slice(-maxChars)).slice(pieceLength);
  }
}
