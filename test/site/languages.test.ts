import { isPluralElement, isSelectElement, isTagElement, parse, TYPE } from "@formatjs/icu-messageformat-parser";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { sourceMessages } from "../../scripts/source-messages.js";
import { readLanguages } from "../../src/engine/publish/export/languages.js";
import { wordsIn } from "../../src/site/language/words.js";
import { fullRecord } from "../engine/publish/export/site.js";
import { languages, pagesOf, steadyRecord, translatedSiteOf, unescaped } from "./sites.js";

const messages = [...sourceMessages()];
const [, ...translations] = readLanguages(languages);

function elementsOf(elements: ReturnType<typeof parse>): ReturnType<typeof parse> {
  return elements.flatMap((element) => {
    if (isTagElement(element)) return [element, ...elementsOf(element.children)];
    if (!isPluralElement(element) && !isSelectElement(element)) return element;
    return [element, ...Object.values(element.options).flatMap(({ value }) => elementsOf(value))];
  });
}

/** The values and tags that a message takes, each with how it is shown, and the cases of each choice. */
function slotsOf(text: string) {
  const slots = elementsOf(parse(text)).flatMap((element) => {
    if (element.type === TYPE.literal || element.type === TYPE.pound) return [];
    if (isSelectElement(element)) return Object.keys(element.options).map((key) => `${element.value} is ${key}`);
    // A language without plurals may give a count as a plain number.
    return `${TYPE[isPluralElement(element) ? TYPE.number : element.type]} ${element.value}`;
  });
  return [...new Set(slots)].sort();
}

test("no message asks for a format that only Intl has", () => {
  expect(messages.length).toBeGreaterThan(300);
  const needsIntl = (element) => [TYPE.date, TYPE.time].includes(element.type) || element.style;
  expect(messages.filter((text) => elementsOf(parse(text)).some(needsIntl))).toEqual([]);
});

describe.each(translations)("$code", (language) => {
  test("has every message and no other. `npm run languages` lists the missing ones in its file", () => {
    expect(messages.filter((english) => !language.messages[english])).toEqual([]);
    expect(Object.keys(language.messages).filter((english) => !messages.includes(english))).toEqual([]);
  });

  test("keeps each message's values, tags and choices", () => {
    for (const [english, text] of Object.entries(language.messages))
      expect(slotsOf(text), text).toEqual(slotsOf(english));
  });

  test("writes numbers and counts as Unicode's own data says", () => {
    const { code } = language;
    const words = wordsIn({
      ...language,
      messages: { "{n}": "{n, plural, one {one} few {few} many {many} other {other}}" },
    });
    const number = (value: number, options = {}) => new Intl.NumberFormat(code, options).format(value);
    for (const count of [0, 1, 2, 999, 12_345, 1_234_567, 123_456_789]) {
      expect(words.count(count)).toBe(number(count));
      expect(words.say("{n}", { n: count })).toBe(new Intl.PluralRules(code).select(count));
    }
    expect(words.figure("-15.5%")).toBe(number(-0.155, { style: "percent", minimumFractionDigits: 1 }));
    expect(words.gap(-0.0097)).toBe(number(-0.0097, { minimumFractionDigits: 4 }));
    expect([language.months.length, language.shortMonths.length]).toEqual([12, 12]);
  });
});

test.each([
  ["en", "1,234,567", "80%", "9 October 2026"],
  ["hi", "12,34,567", "80%", "9 अक्टूबर 2026"],
  ["tr", "1.234.567", "%80", "9 Ekim 2026"],
  ["ta", "12,34,567", "80%", "9 அக்டோபர், 2026"],
])("%s writes %s, %s and %s", (code, ...expected) => {
  const words = wordsIn(readLanguages([code]).at(-1));
  expect([words.count(1_234_567), words.figure("80%"), words.longDate("2026-10-09")]).toEqual(expected);
});

test("a language that this Pitboss lacks is refused by name, and names no file", () => {
  expect(() => readLanguages(["../roster"])).toThrow('the language "../roster", and this Pitboss has only en, hi');
});

describe("a site in every language", () => {
  const record = fullRecord();
  const sites = [translatedSiteOf(record), translatedSiteOf(steadyRecord(40, { ann: 0.9, bob: 0.1, cat: 0.5 }))];
  const [site] = sites;

  test("has its summary pages in each, and its plays in English alone", () => {
    const english = pagesOf(site).filter((path) => !/^(hi|tr|ta)\//.test(path));
    const summaries = english.filter((path) => !/^(transcripts\/|files\/|rounds\/\d+\.|sweeps\/[\d-]{10})/.test(path));
    expect(summaries).toEqual(expect.arrayContaining(["index.html", "agents/ann.html", "questions/2026-10.html"]));
    for (const { code } of translations) {
      const own = pagesOf(site).filter((path) => path.startsWith(`${code}/`));
      expect(own).toEqual(summaries.map((path) => `${code}/${path}`));
    }
  });

  test("names each page's language and its others, and a translation leads to the English that decides", () => {
    const page = site.text("ta/agents/ann.html");
    expect(page).toContain('<html lang="ta">');
    expect(
      [...page.matchAll(/<link rel="alternate" hrefLang="(\w+)" href="(.*?)"/g)].map(([, ...both]) => both),
    ).toEqual([
      ["en", "https://bench.example/agents/ann.html"],
      ...translations.map(({ code }) => [code, `https://bench.example/${code}/agents/ann.html`]),
    ]);
    expect(page).toContain('<a href="../../tr/agents/ann.html" lang="tr" hrefLang="tr">Türkçe</a>');
    expect(site.text("rounds/2.html")).toContain('<a href="../hi/rounds/index.html" lang="hi"');
    for (const path of pagesOf(site)) {
      const notice = /<p class="translated">.*?<a href="(.*?)" hrefLang="en">/.exec(site.text(path));
      const english = /^(?:hi|tr|ta)\/(.*)/.exec(path)?.[1];
      expect(notice?.[1].replaceAll("../", ""), path).toBe(english);
    }
  });

  test("says on a page in English alone where each other language leads", () => {
    for (const [path, label] of [
      ["rounds/2.html", "Bets"],
      ["sweeps/2026-10-09.html", "Forecasts"],
    ]) {
      expect(site.text(path)).toContain(">This page is in English only</a>");
      for (const { name, messages } of translations)
        expect(site.text(path)).toContain(`>${name} → ${messages[label]}</a>`);
    }
    expect(site.text("rounds/index.html")).not.toContain("English only");
  });

  test.each(["hi", "ta"])("has no English on a page in %s that is not marked as English", (code) => {
    const names =
      /AgentpitBench|Agentpit|Polymarket|Pitboss|SKALE Labs|OpenSSL|Node\.js|Linux|Excel|SHA-256|Markdown|Atom|\b(AI|UTC|JSON|CSV|SVG|SHA|RFC|UTF|API|CLI)\b|\b(ann|bob|cat|choosy|retired|sparse|steady)\b(-\d)?/gi;
    const strays = sites.flatMap((each) =>
      pagesOf(each)
        .filter((path) => path.startsWith(`${code}/`))
        .flatMap((path) => {
          const markup = each
            .text(path)
            .replace(/^.*?<head>/s, "")
            .replace(/<(\w+)[^>]* lang="(?!hi|ta)\w+"[^>]*>.*?<\/\1>|<(code|pre)\b.*?<\/\2>/gs, "");
          const labels = [...markup.matchAll(/(?:label|alt|name="description" content)="(.*?)"/g)].map(
            ([, text]) => text,
          );
          const text = unescaped([markup.replace(/<[^>]*>/g, " "), ...labels].join(" ")).replace(names, "");
          return (text.match(/[a-z]{2,}/gi) ?? []).map((word) => `${path.replace(/\/[^/]*\d[^/]*$/, "/")}: ${word}`);
        }),
    );
    expect([...new Set(strays)]).toEqual([]);
  });

  test("is the same where Node's own locale data is another", () => {
    const stubs = ["NumberFormat", "DateTimeFormat", "PluralRules", "ListFormat"].map((name) =>
      Object.assign(
        vi.spyOn(Intl, name).mockImplementation(() => expect.unreachable(name)),
        { supportedLocalesOf: () => [] },
      ),
    );
    onTestFinished(() => void stubs.map((stub) => stub.mockRestore()));
    const again = translatedSiteOf(record);
    expect(pagesOf(again).filter((path) => again.text(path) !== site.text(path))).toEqual([]);
  });
});
