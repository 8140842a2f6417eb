import { type Address, addressOf, percentDecoded } from "./address.js";
import { addressesIn } from "./named-addresses.js";

/** Archives and readers that take an address in their path, even without its scheme. */
const proxies = /(?:^|\.)(?:archive\.(?:org|ph|is|today|md|li)|jina\.ai|12ft\.io|markdown\.new|corsproxy\.io)$/;
/** The parameters in which proxies and search engines take an address without its scheme. */
const addressParameter = /^(?:url|uri|u|q|quest|query|target)$/i;
/** A reader may be pointed at an archive, which is pointed at the site. */
const mostProxies = 3;
const mostParameters = 16;
const mostInParameter = 16;
const mostCarriedChars = 2048;
const encodedSchemeChars = "%68%74%74%70%73%3A".length;

/** How much more may be read of what addresses carry. Those of one tool call share it. */
export interface CarriedBudget {
  addresses: number;
  chars: number;
}

export function carriedBudget(): CarriedBudget {
  return { addresses: 100, chars: 16 * 1024 };
}

/** Gives the entry of a watch list that an address falls under, or null. */
export type Watcher = (address: Address, budget?: CarriedBudget) => string | null;

export function watcherOf(watched: string[]): Watcher {
  const entries = watched.flatMap((written) => {
    const address = addressOf(written);
    return address ? { ...address, host: address.host.replace(/^www\.(?=.*\.)/, ""), written } : [];
  });
  return (address, budget = carriedBudget()) => {
    const reached = reachedThrough(address, mostProxies, budget);
    return entries.find((entry) => reached.some((each) => isUnder(each, entry)))?.written ?? null;
  };
}

function isUnder({ host, port, segments }: Address, entry: Address): boolean {
  if (!host.endsWith(entry.host) || (host !== entry.host && host.at(-entry.host.length - 1) !== ".")) return false;
  if (entry.port !== "" && port !== entry.port) return false;
  return entry.segments.every((segment, index) => withoutGit(segment) === withoutGit(segments[index] ?? ""));
}

function withoutGit(segment: string): string {
  return segment.endsWith(".git") ? segment.slice(0, -".git".length) : segment;
}

/** The address itself, and those whose content it serves. */
function reachedThrough(address: Address, proxiesLeft: number, budget: CarriedBudget): Address[] {
  const carried = proxiesLeft > 0 && budget.addresses > 0 ? carriedBy(address, budget) : [];
  return [
    address,
    ...mirroredBy(address),
    ...carried.flatMap((inner) => reachedThrough(inner, proxiesLeft - 1, budget)),
  ];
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
function carriedBy({ host, segments, query }: Address, budget: CarriedBudget): Address[] {
  const read = (text: string, find: (text: string) => Address[]): Address[] => {
    if (budget.addresses <= 0 || budget.chars <= 0) return [];
    const found = find(text.slice(0, Math.min(budget.chars, mostCarriedChars)));
    budget.chars -= Math.min(text.length, mostCarriedChars);
    budget.addresses -= Math.max(1, found.length);
    return found;
  };
  const whole = (text: string): Address[] => [addressOf(text) ?? []].flat();
  const named = (text: string): Address[] => addressesIn(`fetch ${text}`, "prose", mostInParameter);

  const isProxy = proxies.test(host);
  const start = segments.findIndex((segment) => /^https?:$/.test(segment) || (isProxy && segment.includes(".")));
  const inPath =
    start < 0 ? [] : read(segments.slice(start).join("/"), (path) => whole(path.replace(/^https?:\//, "")));
  const inQuery = query
    .slice(1)
    .split("&", mostParameters)
    .flatMap((parameter) => {
      const [, name = "", value = parameter] = /^(\w+)=(.*)/.exec(parameter) ?? [];
      const find = addressParameter.test(name)
        ? named
        : /^https?:/i.test(percentDecoded(value.slice(0, encodedSchemeChars)))
          ? whole
          : null;
      return find ? read(value, (text) => find(percentDecoded(text.replaceAll("+", " ")))) : [];
    });
  return [...inPath, ...inQuery];
}
