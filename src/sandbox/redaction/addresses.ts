// An address shares its start with many others, so it is matched whole or by its secret parts, and never by a piece.
import { unescape as percentDecoded } from "node:querystring";

const url = /(?<![a-z\d+.-])[a-z][a-z\d+.-]*:\/\/[^\s"'<>,]+/gi;
/** A path, or a server with no scheme. */
const bareAddress = /^(?:(?:[a-z\d.-]+\.[a-z]{2,6}|localhost|\d{1,3}(?:\.\d{1,3}){3})(?::\d{1,5})?(?=\/|$)|\/)\S*$/;
const addressParts = /^(?:[^/]*:\/\/)?(?:([^/]*)@)?([^/?#]*)([^?#]*)(.*)/;
const secretParameter = /key|token|secret|pass|sig|auth|code/i;

/** The addresses in a value, and the text around them. */
export function splitAtAddresses(value: string): { addresses: string[]; rest: string[] } {
  if (bareAddress.test(value)) return { addresses: [value], rest: [] };
  return { addresses: value.match(url) ?? [], rest: value.split(url) };
}

/** The parts of an address that could let someone in: its `tokens`, and its `path` unless that is plain words. */
export function secretPartsOf(address: string): { tokens: string[]; path: string | null } {
  const [, userInfo = "", host = "", path = "", query = ""] = addressParts.exec(address) ?? [];
  const [user = "", ...password] = userInfo.split(":");
  const segments = path.split(/[/:]/).filter(looksLikeToken);
  const tokens = [
    userInfo,
    password.join(":"),
    ...[user].filter(looksLikeToken),
    ...host.split(/[.:-]/).filter((label) => /\d/.test(label) && looksLikeToken(label)),
    ...segments,
    ...query.split(/[?&#]/).flatMap(secretValueOf),
  ];
  return {
    tokens: tokens.flatMap((token) => [token, percentDecoded(token)]),
    path: segments.length > 0 || /[A-Z]/.test(path) ? path : null,
  };
}

function secretValueOf(parameter: string): string[] {
  const value = parameter.slice(parameter.indexOf("=") + 1);
  return secretParameter.test(parameter.slice(0, -value.length)) || looksLikeToken(value) ? [value] : [];
}

/** Longer than the words of which addresses are made, such as `backend-api`, or mixed as no word or date is. */
function looksLikeToken(part: string): boolean {
  return part.length >= 12 || (part.length >= 8 && /[a-z]/i.test(part) && /\d|.[A-Z]/.test(part));
}
