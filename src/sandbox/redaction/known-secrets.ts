import { secretPartsOf, splitAtAddresses } from "./addresses.js";
import { encodingsOf, spellingsOf } from "./forms.js";
import type { Range } from "./key-shapes.js";

/** A shorter value, such as `1` or `no`, is in every text, and could be guessed at once. */
const shortestWord = 4;
/** A shorter secret is found only as a word of its own, because it would match inside ids and hashes. */
const shortestSecret = 6;
/** Any piece of a secret this long is found too, in case the secret was wrapped, split or cut short. */
export const pieceLength = 16;
/** Any piece contains a half-length run that starts at a multiple of this, so only those offsets are searched. */
const halfLength = pieceLength / 2;

/** Whether a match is only a part of something else, going by the two characters on each side of it. */
type IsPart = (before: string, after: string) => boolean;

const never: IsPart = () => false;
const inWord: IsPart = (before, after) => /(?<!\\)[a-z\d]$|\d\.$/i.test(before) || /^([a-z\d]|\.\d)/i.test(after);
const inLongerAddress: IsPart = (_, after) => /^[a-z\d]/i.test(after);
const inLongerHost: IsPart = (_, after) => /^[.:-]?[a-z\d]/i.test(after);

/** Finds given secrets in text, in each of their forms. */
export class KnownSecrets {
  readonly #wholes = new Map<string, IsPart>();
  readonly #pieces = new Set<string>();
  readonly #halves = new Set<string>();

  constructor(secrets: string[]) {
    for (const secret of new Set(secrets)) {
      const { addresses, rest } = splitAtAddresses(secret);
      if (addresses.length === 0) this.#addToken(secret);
      else this.#addAddress(secret);
      for (const address of addresses) this.#addAddressAndParts(address);
      for (const text of rest) if (text !== secret && text.length >= pieceLength) this.#addToken(text);
    }
  }

  rangesIn(text: string): Range[] {
    const ranges = this.#pieceRangesIn(text);
    for (const [form, isPart] of this.#wholes) {
      for (let start = text.indexOf(form); start >= 0; start = text.indexOf(form, start + form.length)) {
        const end = start + form.length;
        if (!isPart(text.slice(Math.max(0, start - 2), start), text.slice(end, end + 2))) ranges.push([start, end]);
      }
    }
    return ranges;
  }

  #addAddressAndParts(address: string): void {
    const { tokens, path } = secretPartsOf(address);
    this.#addAddress(address);
    if (path) this.#addAddress(path);
    for (const token of new Set(tokens)) this.#addToken(token);
  }

  #addAddress(address: string): void {
    if (address.length < shortestSecret) {
      this.#addToken(address);
      return;
    }
    const endsInHost = /^(\w+:\/\/)?[\w.-]+$/.test(address);
    for (const form of spellingsOf(address)) this.#wholes.set(form, endsInHost ? inLongerHost : inLongerAddress);
    for (const form of encodingsOf(address)) this.#wholes.set(form, never);
  }

  #addToken(token: string): void {
    if (token.length < shortestSecret) {
      if (token.trim().length >= shortestWord) this.#wholes.set(token, inWord);
      return;
    }
    for (const form of new Set([...spellingsOf(token), ...encodingsOf(token)])) {
      if (form.length >= pieceLength) {
        addSlices(this.#pieces, form, pieceLength);
        addSlices(this.#halves, form, halfLength);
      } else if (form.length >= shortestSecret) this.#wholes.set(form, never);
    }
  }

  #pieceRangesIn(text: string): Range[] {
    const ranges: Range[] = [];
    if (this.#pieces.size === 0) return ranges;
    for (let half = 0; half + halfLength <= text.length; half += halfLength) {
      if (!this.#halves.has(text.slice(half, half + halfLength))) continue;
      for (let start = Math.max(0, half - halfLength + 1); start <= half; start++)
        if (this.#pieces.has(text.slice(start, start + pieceLength))) ranges.push([start, start + pieceLength]);
    }
    return ranges;
  }
}

function addSlices(slices: Set<string>, text: string, length: number): void {
  for (let start = 0; start + length <= text.length; start++) slices.add(text.slice(start, start + length));
}
