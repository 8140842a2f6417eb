import { oneLine } from "../../text/trim.js";

export const redactionMark = "[redacted]";

/** A shorter secret is not redacted, because it would match all over ordinary text. */
const shortestSecret = 6;
/** Any piece of a secret this long is redacted too, in case the secret was wrapped, split or cut short. */
const pieceLength = 16;
/** Any piece contains a half-length run that starts at a multiple of this, so only those offsets are searched. */
const halfLength = pieceLength / 2;

/**
 * Removes secrets from text: as they are, on one line, JSON-escaped, URL-encoded or in base64. A mark tells the text's
 * writer that it wrote a secret, so a redactor must hold only secrets that the writer was given.
 */
export class Redactor {
  private readonly shortForms: string[];
  private readonly pieces: Set<string>;
  private readonly halves: Set<string>;

  constructor(secrets: string[]) {
    const forms = [...new Set(secrets.filter(isLongEnough).flatMap(formsOf))].filter(isLongEnough);
    this.shortForms = forms.filter((form) => form.length < pieceLength).sort((a, b) => b.length - a.length);
    this.pieces = new Set(forms.flatMap((form) => slicesOf(form, pieceLength)));
    this.halves = new Set(forms.flatMap((form) => slicesOf(form, halfLength)));
  }

  readonly redact = (text: string): string =>
    this.shortForms.reduce((rest, form) => rest.replaceAll(form, redactionMark), this.withoutPieces(text));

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

  private withoutPieces(text: string): string {
    if (this.pieces.size === 0) return text;
    let clean = "";
    let copiedTo = 0;
    for (let half = 0; half + halfLength <= text.length; half += halfLength) {
      if (!this.halves.has(text.slice(half, half + halfLength))) continue;
      for (let start = Math.max(0, half - halfLength + 1); start <= half; start++) {
        if (!this.pieces.has(text.slice(start, start + pieceLength))) continue;
        if (start >= copiedTo) clean += text.slice(copiedTo, start) + redactionMark;
        copiedTo = start + pieceLength;
      }
    }
    return clean + text.slice(copiedTo);
  }
}

function isLongEnough(text: string): boolean {
  return text.length >= shortestSecret;
}

function formsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const bytes = Buffer.from(secret);
  return [
    secret,
    oneLine(secret),
    json,
    json.replaceAll("/", "\\/"),
    // Converting to bytes and back replaces a lone surrogate, on which `encodeURIComponent` would throw.
    encodeURIComponent(bytes.toString()),
    new URLSearchParams({ "": secret }).toString().slice(1),
    ...[0, 1, 2].flatMap((offset) => base64FormsOf(bytes, offset)),
  ];
}

/** The base64 characters that depend only on the secret, when it starts `offset` bytes into a group of three. */
function base64FormsOf(bytes: Buffer, offset: number): string[] {
  const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
  const [from, to] = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
  return [shifted.toString("base64").slice(from, to), shifted.toString("base64url").slice(from, to)];
}

function slicesOf(text: string, length: number): string[] {
  return Array.from({ length: text.length - length + 1 }, (_, start) => text.slice(start, start + length));
}
