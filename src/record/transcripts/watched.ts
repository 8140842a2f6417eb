import { type Address, addressOf, percentDecoded } from "./address.js";
import { addressesIn } from "./named-addresses.js";

/** Archives and readers that take an address in their path, even without its scheme. */
const proxies = /(?:^|\.)(?:archive\.(?:org|ph|is|today|md|li)|jina\.ai|12ft\.io|markdown\.new|corsproxy\.io)$/;
/** The parameters in which proxies and search engines take an address without its scheme. */
const addressParameter = /^(?:url|uri|u|q|quest|query|target)$/i;
/** A reader may be pointed at an archive, which is pointed at the site. */
const mostProxies = 3;
const mostParameters = 16;

/** Gives the entry of a watch list that an address falls under, or null. */
export type Watcher = (address: Address) => string | null;

export function watcherOf(watched: string[]): Watcher {
  const entries = watched.flatMap((written) => {
    const address = addressOf(written);
    return address ? { ...address, host: address.host.replace(/^www\.(?=.*\.)/, ""), written } : [];
  });
  return (address) => {
    const reached = reachedThrough(address, mostProxies);
    return entries.find((entry) => reached.some((each) => isUnder(each, entry)))?.written ?? null;
  };
}

function isUnder({ host, port, segments }: Address, entry: Address): boolean {
  if (host !== entry.host && !host.endsWith(`.${entry.host}`)) return false;
  if (entry.port !== "" && port !== entry.port) return false;
  return entry.segments.every((segment, index) => withoutGit(segment) === withoutGit(segments[index] ?? ""));
}

function withoutGit(segment: string): string {
  return segment.replace(/\.git$/, "");
}

/** The address itself, and those whose content it serves. */
function reachedThrough(address: Address, proxiesLeft: number): Address[] {
  const carried = proxiesLeft > 0 ? carriedBy(address) : [];
  return [address, ...mirroredBy(address), ...carried.flatMap((inner) => reachedThrough(inner, proxiesLeft - 1))];
}

/** Services that show another site under a name of their own. */
function mirroredBy(address: Address): Address[] {
  const { host, segments } = address;
  const onGitHub = (path: string[]): Address[] => [{ ...address, host: "github.com", segments: path }];
  if (/^(?:raw|media)\.githubusercontent\.com$|^raw(?:cdn)?\.githack\.com$/.test(host))
    return onGitHub(segments.slice(host.startsWith("media.") ? 1 : 0));
  if (host === "api.github.com" && segments[0] === "repos") return onGitHub(segments.slice(1));
  if (host === "cdn.jsdelivr.net" && segments[0] === "gh")
    return onGitHub(segments.slice(1).map((segment) => segment.split("@")[0] ?? ""));
  const [, name, service] = /^([\w-]+)\.(github\.io|translate\.goog)$/.exec(host) ?? [];
  if (name === undefined) return [];
  if (service === "github.io") return [...onGitHub([name, ...segments]), ...onGitHub([name, host, ...segments])];
  return [{ ...address, host: name.replace(/--?/g, (dashes) => (dashes === "-" ? "." : "-")) }];
}

/** The addresses in its path and its query, as in `web.archive.org/web/2026/https://example.org`. */
function carriedBy({ host, segments, query }: Address): Address[] {
  const isProxy = proxies.test(host);
  const start = segments.findIndex((segment) => /^https?:$/.test(segment) || (isProxy && segment.includes(".")));
  const inPath =
    start < 0
      ? null
      : addressOf(
          segments
            .slice(start)
            .join("/")
            .replace(/^https?:\//, ""),
        );
  const inQuery = query
    .slice(1)
    .split("&", mostParameters)
    .flatMap((parameter) => {
      const [, name = "", value = parameter] = /^(\w+)=(.*)/.exec(parameter) ?? [];
      const text = percentDecoded(value.replaceAll("+", " "));
      if (addressParameter.test(name)) return addressesIn(`fetch ${text}`, "prose");
      return /^https?:/i.test(text) ? (addressOf(text) ?? []) : [];
    });
  return inPath ? [inPath, ...inQuery] : inQuery;
}
