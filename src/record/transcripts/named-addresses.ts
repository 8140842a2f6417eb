// Finds the addresses in a command or a query. Without a scheme, `notes.md` and `os.path` have the shape of a host,
// so such a word counts only where a program expects an address, or if its ending leaves little doubt.

import { wordSet } from "../../text/words.js";
import { type Address, addressOf } from "./address.js";

export interface NamedAddress extends Address {
  written: string;
}

/** Code is full of dotted names, so a host must be plainer there. In prose, only a first word can be a fetcher. */
type Wording = "code" | "prose";

/** The words after which an address is expected: programs, git's subcommands, and calls that open a connection. */
const fetchers = wordSet(
  "curl wget wget2 aria2c lynx w3m links elinks http https xh fetch clone ls-remote ping dig nslookup nc ncat telnet ssh " +
    "httpconnection httpsconnection create_connection gethostbyname getaddrinfo",
);
/** Their options whose value is a file or data. */
const valueOption = /^(?:-[a-zA-Z]*[oDTKbcdFP]|--(?:output|data|cookie|config|upload|dump|input|cacert|post)[\w-]*)$/;
/** These take a value in wget, and none in curl. */
const wgetValueOption = /^-[a-zA-Z]*[Oia]$/;

const plainEnding = /\.(?:com|org|gov|edu|(?:co|com|org|net|gov|ac)\.(?:uk|au|nz|in|jp|kr|br|za|tr|mx|ar|cn))$/;
/** Top-level domains that are also names in code, as in `scipy.io` and `logger.info`. */
const likelyEndings = wordSet(
  "net io dev ai app info co tv me gg fm us uk eu de fr es it nl ca au in jp cn ru br ch se no tr ag xyz bet news " +
    "site online markets market finance exchange int mil test example",
);
/** Top-level domains that are more often a file's extension. */
const fileLikeEndings = wordSet("py md sh rs pl so cc ps zip");
const fileEndings = wordSet(
  "txt json jsonl csv tsv html htm xml js mjs ts log out tmp pdf png jpg gz tar yml yaml toml",
);

const tokens = /&&|[|;<>]|(?:[^\s"'`|;<>\\&]|&(?!&))+/g;
const separator = /^(?:&&|[|;<>&])$/;
/** A transcript joins the lines of a command, so one of these may begin another with no separator. */
const interpreter = /^(?:python[\d.]*|node|jq|grep|sed|awk)$/;
const schemeStart = /(?:https?|ftps?|wss?|git|ssh):\/\//i;
const nextInList = /[,(](?=https?:\/\/)/i;
const bareAddress = /^(?<user>[^@/]+@)?(?<host>[\p{L}\p{N}][\p{L}\p{M}\p{N}.-]*|\[[\da-f:.]+\])(?<rest>[:/?#].*)?$/iu;
const foreignHost = /^(?:\w+:\/\/)?(?=[^/?#]*?[%\P{ASCII}])[^/?#]{1,512}/u;
const ipAddress = /^(?:\d{1,3}(?:\.\d{1,3}){3}|\[.*:.*:.*\]|localhost)$/;

/** More in one call would take long enough to delay a deadline. */
const mostAddresses = 200;
/** A word that only looks like an address takes nearly as long to read. */
const mostDottedWords = 2000;
/** Putting a host in punycode is slow, so one in another script counts as a word for each of so many characters. */
const foreignCharsPerWord = 2;

/** What comes before a word. */
interface Place {
  wording: Wording;
  isQuoted: boolean;
  /** It stands among the arguments of a fetcher, where an address would. */
  isExpected: boolean;
  /** It follows that fetcher, or one of its options, directly. */
  isFirstArgument: boolean;
}

/** Each address once, in order, up to the limit. The time is linear in the text. */
export function addressesIn(escapedText: string, wording: Wording, most: number = mostAddresses): NamedAddress[] {
  const text = escapedText.replace(/\\([/?&=.])/g, "$1");
  const found = new Map<string, NamedAddress>();
  let fetcher: string | null = null;
  let previous = "";
  const read = new Map<string, NamedAddress | null>();
  /** Text that is no valid address counts too, and a repeat is not read again. */
  const named = (written: string | null): NamedAddress | [] => {
    if (written === null) return [];
    if (!read.has(written)) {
      const address = addressOf(written);
      wordsLeft -= (foreignHost.exec(written)?.[0].length ?? 0) / foreignCharsPerWord;
      read.set(written, address && { ...address, written });
    }
    return read.get(written) ?? [];
  };
  let wordsLeft = (mostDottedWords * most) / mostAddresses;
  /** How many words have passed that were neither an option nor an address. One may be an option's value. */
  let strayWords = 0;
  for (const { 0: word, index } of text.matchAll(tokens)) {
    if (found.size >= most || read.size >= 2 * most || wordsLeft <= 0) break;
    const place = (): Place => ({
      wording,
      isQuoted: isQuote(text[index - 1]) && isQuote(text[index + word.length]),
      isExpected: fetcher !== null && strayWords <= 1 && !takesValue(fetcher, previous),
      isFirstArgument: strayWords === 0,
    });
    const parts = /[.:]/.test(word) ? word.split(nextInList, most - found.size) : [];
    const addresses: NamedAddress[] = parts.flatMap((part) => named(addressInWord(part, place())));
    wordsLeft -= parts.length;
    for (const address of addresses) found.set(address.written, address);
    const name: string = addresses.length === 0 ? programName(word) : "";
    if (fetchers.has(name) && (wording === "code" || index === 0)) [fetcher, strayWords] = [name, 0];
    else if (separator.test(word) || interpreter.test(name)) fetcher = null;
    else if (word.startsWith("-")) strayWords = 0;
    // A quoted value, such as a header, may have any number of words.
    else if (addresses.length > 0 || (isQuote(text[index + word.length]) && strayWords > 0)) strayWords = 1;
    else strayWords += previous.startsWith("-") ? 1 : 2;
    previous = word;
  }
  return [...found.values()];
}

function takesValue(fetcher: string, option: string): boolean {
  return option.length < 40 && (valueOption.test(option) || (fetcher === "wget" && wgetValueOption.test(option)));
}

function isQuote(character: string | undefined): boolean {
  return character === '"' || character === "'";
}

/** `curl` of `x=$(/usr/bin/curl`, and `httpsconnection` of `http.client.HTTPSConnection(`. */
function programName(word: string): string {
  if (!/[/(=]/.test(word)) return word.toLowerCase();
  const [, called, program = ""] = /(\w+)\(+$|[/(=]([\w.-]+)$/.exec(word.slice(-24)) ?? [];
  return (called ?? program).toLowerCase();
}

function addressInWord(word: string, place: Place): string | null {
  const [prefix = "", operator] = /^[([{]*(?:(site|inurl|cache):(?:\*\.)?|--url=|\w+=)|^[({]*/i.exec(word) ?? [];
  const bare = withoutPunctuation(word.slice(prefix.length));
  const isExpected = operator !== undefined || (place.isExpected && !/^\w+=/.test(prefix));
  if (isBareAddress(bare, { ...place, isExpected, isFirstArgument: place.isFirstArgument || Boolean(operator) }))
    return bare;
  const start = word.search(schemeStart);
  // A search that leaves a site out does not use it.
  if (start < 0 || /^-(?:site|inurl):/i.test(word)) return null;
  // A variable may follow the host, as in `https://example.org$path`.
  const written = word.slice(start).replace(/^(\w+:\/\/[^/${@]*\.[a-z]{2,})[${].*/i, "$1");
  return withoutPunctuation(written);
}

function isBareAddress(word: string, { wording, isQuoted, isExpected, isFirstArgument }: Place): boolean {
  const { user, host: writtenHost, rest = "" } = bareAddress.exec(word)?.groups ?? {};
  if (writtenHost === undefined || rest.startsWith("://")) return false;
  const host = writtenHost.toLowerCase().replace(/\.$/, "");
  const hasPath = rest.includes("/");
  const isEmail = user !== undefined && !user.includes(":") && rest === "";
  if (isEmail) return false;
  if (ipAddress.test(host)) return isExpected || (host.includes(".") && /^:\d/.test(rest));
  const ending = /\.(\p{L}[\p{L}\p{M}]+|xn--[\w-]+)$/u.exec(host)?.[1];
  if (ending === undefined || fileEndings.has(ending)) return false;
  if (host.startsWith("www.") || plainEnding.test(host)) return true;
  if (fileLikeEndings.has(ending)) return isExpected && (isFirstArgument || hasPath);
  return isExpected || (likelyEndings.has(ending) && (wording === "prose" || isQuoted || hasPath));
}

const openers: Record<string, string> = { ")": "(", "]": "[", "}": "{" };

/** Ends a word at a bracket that it did not open, and drops the punctuation of the sentence around it. */
function withoutPunctuation(word: string): string {
  const open: string[] = [];
  let end = word.length;
  for (const { 0: bracket, index } of word.matchAll(/[()[\]{}]/g)) {
    if (!Object.hasOwn(openers, bracket)) open.push(bracket);
    else if (open.pop() !== openers[bracket]) {
      end = index;
      break;
    }
  }
  while (end > 0 && ".,:!?&*".includes(word.charAt(end - 1)) && !word.endsWith("/..", end)) end -= 1;
  return word.slice(0, end);
}
