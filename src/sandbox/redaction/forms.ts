// The ways in which a program commonly writes a secret.
import { oneLine } from "../../text/trim.js";

/** As it is, on one line, backwards, JSON-escaped and URL-encoded. */
export function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  return [
    secret,
    oneLine(secret),
    backwards(secret),
    json,
    json.replaceAll("/", "\\/"),
    // Converting to bytes and back replaces a lone surrogate, on which `encodeURIComponent` would throw.
    encodeURIComponent(Buffer.from(secret).toString()),
    new URLSearchParams({ "": secret }).toString().slice(1),
  ];
}

/** Its bytes in base64, and in hex: unbroken in either case, and spaced as `od` and `xxd` print them. */
export function encodingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const hex = bytes.toString("hex");
  return [
    ...[0, 1, 2].flatMap((offset) => base64FormsOf(bytes, offset)),
    hex,
    hex.toUpperCase(),
    inGroups(hex, /..(?!$)/g),
    inGroups(hex, /....(?!$)/g),
    inGroups(hex, /(^..|....)(?!$)/g),
  ];
}

/** By UTF-16 units, so that a place in the result maps straight back to the text. */
export function backwards(text: string): string {
  return Buffer.from(text, "utf16le").reverse().swap16().toString("utf16le");
}

/** The base64 characters that depend only on the secret, when it starts `offset` bytes into a group of three. */
function base64FormsOf(bytes: Buffer, offset: number): string[] {
  const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
  const [from, to] = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
  return [shifted.toString("base64").slice(from, to), shifted.toString("base64url").slice(from, to)];
}

function inGroups(hex: string, group: RegExp): string {
  return hex.replace(group, "$& ");
}
