/** An address in the one spelling in which two can be compared. */
export interface Address {
  /** In lower case and punycode, with no final dot. */
  host: string;
  /** Empty for the scheme's usual port. */
  port: string;
  /** The path's parts: decoded, in lower case, and with `.`, `..` and empty ones resolved. */
  segments: string[];
  /** As written, with its `?`. */
  query: string;
}

const scheme = /^[a-z][a-z+]*:\/\//i;
/** The form in which git and scp name a path on a host: `git@github.com:you/site.git`. */
const scpPrefix = /^([\w.-]+@[\w.-]+):(?!\d+(?:\/|$))/;
/** No real host is so long, and the time to put one in punycode grows with the square of its length. */
const overlongHost = /^[/\\]*[^/\\?#]{512}/;
const hostShape = /^(?:[\w-]+(?:\.[\w-]+)*|\[[\da-f:]+\])$/;

/** Reads an address with or without a scheme, as a browser would. Null if it is none. */
export function addressOf(written: string): Address | null {
  const rest = scheme.test(written) ? written.replace(scheme, "") : written.replace(scpPrefix, "$1/");
  const spelt = `${/^http:/i.test(written) ? "http" : "https"}://${rest}`;
  const url = /\s/.test(written) || overlongHost.test(rest) ? null : URL.parse(spelt);
  if (url === null) return null;
  const { hostname, port, pathname, search } = url;
  const host = hostname.replace(/\.$/, "");
  return hostShape.test(host) ? { host, port, segments: segmentsOf(pathname), query: search } : null;
}

/** Unlike `decodeURIComponent`, it accepts a stray `%`. */
export function percentDecoded(text: string): string {
  if (!text.includes("%")) return text;
  return new URLSearchParams(`text=${text.replace(/[&+]/g, encodeURIComponent)}`).get("text") ?? text;
}

function segmentsOf(path: string): string[] {
  const segments: string[] = [];
  for (const segment of percentDecoded(path).toLowerCase().split("/")) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments;
}
