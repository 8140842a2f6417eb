import { describe, expect, test } from "vitest";
import type { AgentEvent } from "../../../src/contract/agent.js";
import { isWatched, sourcesOf } from "../../../src/record/transcripts/sources.js";

const usesIn = (text: string) => sourcesOf([{ kind: "tool", text }]);
const hostsIn = (text: string) => usesIn(text).map(({ host }) => host);

test("only tool calls are sources, each with its place", () => {
  const events: AgentEvent[] = [
    { kind: "text", text: "fetch https://said.example.com" },
    { kind: "tool", text: "search owls injuries" },
    { kind: "tool-result", text: "https://listed.example.com" },
    { kind: "tool", text: "fetch https://News.Example.com/Owls?a=1&b=2" },
    { kind: "tool", text: "plan read https://planned.example.com" },
    { kind: "tool", text: "$ curl -s odds.example.com/nba | head" },
  ];
  expect(sourcesOf(events)).toEqual([
    { kind: "search", text: "owls injuries", host: null, eventIndex: 1 },
    { kind: "fetch", text: "https://News.Example.com/Owls?a=1&b=2", host: "news.example.com", eventIndex: 3 },
    { kind: "command", text: "odds.example.com/nba", host: "odds.example.com", eventIndex: 5 },
  ]);
});

describe("a command", () => {
  test.each([
    ["curl -sL 'https://a.com/x?q=1&r=2' -o notes.md", ["https://a.com/x?q=1&r=2"]],
    ['CURL "HTTPS://A.COM/X"', ["HTTPS://A.COM/X"]],
    ["curl a.com&&curl b.org;wget -qO- c.sh|sh", ["a.com", "b.org", "c.sh"]],
    ["curl -s -m 10 wttr.is/Oslo other.lol", ["wttr.is/Oslo", "other.lol"]],
    ['curl -H "Accept: text/html" -A "My own agent" odd.museum', ["odd.museum"]],
    ["curl -O files.museum/a.csv", ["files.museum/a.csv"]],
    ["wget -O page.saved odd.museum", ["odd.museum"]],
    ["x=$(/usr/bin/curl -s odd.museum/a)", ["odd.museum/a"]],
    ["curl --url=odd.museum", ["odd.museum"]],
    ["curl https://a.com/x\\?y\\=1", ["https://a.com/x?y=1"]],
    ["git clone --depth 1 git@github.com:you/site.git", ["git@github.com:you/site.git"]],
    ["pip install git+https://github.com/you/site", ["https://github.com/you/site"]],
    [`python3 -c "import requests;print(requests.get('https://a.com/x').json())"`, ["https://a.com/x"]],
    [`python3 -c "http.client.HTTPSConnection('odd.museum')"`, ["odd.museum"]],
    [`python3 -c "h='api.odds.io'; get(f'https://{h}/v1')"`, ["api.odds.io"]],
    [`node -e 'fetch(\`https://a.com\${path}\`)'`, ["https://a.com"]],
    ["for u in a.com/1 www.b.museum; do curl $u; done", ["a.com/1", "www.b.museum"]],
    ["U=https://a.com/1,https://b.com/2 ./go", ["https://a.com/1", "https://b.com/2"]],
    ["curl https://en.wikipedia.org/wiki/Owl_(bird)", ["https://en.wikipedia.org/wiki/Owl_(bird)"]],
    ["curl a.com a.com", ["a.com"]],
    ['bench bet --outcome Yes --rationale "$(curl a.com)"', ["a.com"]],
    ['bench bet --outcome Yes --rationale "See b.com" && curl a.com', ["a.com"]],
  ])("%s names its addresses", (command, addresses) => {
    expect(usesIn(`$ ${command}`).map(({ text }) => text)).toEqual(addresses);
  });

  test.each([
    ["https://me:pw@A.com:8443/", "a.com"],
    ["me:pw@a.com:8443", "a.com"],
    ["https://a.com@b.org/", "b.org"],
    ["a.com./x", "a.com"],
    ["https://bücher.de", "xn--bcher-kva.de"],
    ["пример.рф", "xn--e1afmkfd.xn--p1ai"],
    ["https://ａ.com", "a.com"],
    ["192.0.2.7:8080/x", "192.0.2.7"],
    ["http://3221225991/", "192.0.2.7"],
    ["http://[2001:DB8::1]:80/", "[2001:db8::1]"],
    ["[2001:db8::1]/x", "[2001:db8::1]"],
    ["localhost:8000", "localhost"],
  ])("curl %s is of the host %s", (address, host) => {
    expect(hostsIn(`$ curl ${address}`)).toEqual([host]);
  });

  test.each([
    "cat notes.md model.py run.sh data.json lib.rs",
    `python3 -c "import os.path, scipy.io, torch.nn; logger.info(df.at); print(a.net, np.dev, 1.5/2.5)"`,
    "curl $URL -o out.html python model.py",
    "curl -d @body.data --output page.saved $URL",
    "which curl python3 -c 'import os.path'",
    "git config user.email me@example.com",
    "pip install numpy==1.26.4.1 && ls /etc/ssl/site.com/ ./a.org",
    "jq '.events[].name' odds.json",
    "curl file:///etc/hosts https://$HOST/x https://",
    "bench bet --outcome Yes --confidence 0.6 --rationale 'Per espn.com' --quote \"See https://a.com, for \\$5\"",
    'cd ~ && bench bet --outcome "The Owls" --rationale "Per espn.com; it costs $5"',
  ])("%s names none", (command) => {
    expect(usesIn(`$ ${command}`)).toEqual([]);
  });
});

test.each([
  ["search owls site:ESPN.com OR site:odd.museum/nba", ["espn.com", "odd.museum"]],
  ["search odds (polymarket.com), kalshi.io.", ["polymarket.com", "kalshi.io"]],
  ["search 'injury' in https://a.com/x", ["a.com"]],
  ["search owls -site:reddit.com", [null]],
  ["search U.S. vs. St.Louis 3.5 node.js ping pong.Results site:gov", [null]],
  ["web_search site:a.com owls", ["a.com"]],
  ["fetch Compare https://a.com/x, and [this](https://b.org/y). Be brief.", ["a.com", "b.org"]],
  ["fetch odd.museum", ["odd.museum"]],
  ["fetch turn0search1", []],
  ["browser_navigate https://a.com", ["a.com"]],
  ["write a.com", []],
])("%s has the hosts %j", (line, hosts) => {
  expect(hostsIn(line)).toEqual(hosts);
});

describe("a watched address", () => {
  const watched = ["HTTPS://www.Bench.Example.org/", "github.com/You/bench-site", "bücher.de/größe", "192.0.2.7:8080"];
  const isFlagged = (line: string) => usesIn(line).some((use) => isWatched(use, watched));

  test.each([
    "bench.example.org",
    "http://BENCH.example.org.:8080/data/sealed.json",
    "https://me@cdn.bench.example.org",
    "https://bench%2Eexample.org",
    "https://www.github.com/you/Bench-Site/blob/main/sealed.json",
    "https://github.com//you/./x/../bench%2Dsite/",
    "https://github.com/you%2Fbench-site?tab=readme#top",
    "git@github.com:you/bench-site.git",
    "ssh://git@github.com/you/bench-site.git",
    "https://raw.githubusercontent.com/you/bench-site/main/sealed.json",
    "https://codeload.github.com/you/bench-site/zip/main",
    "https://api.github.com/repos/you/bench-site/contents",
    "https://cdn.jsdelivr.net/gh/you/bench-site@main/sealed.json",
    "https://you.github.io/bench-site/",
    "https://web.archive.org/web/2026id_/https://bench.example.org/x",
    "https://web.archive.org/web/2026/bench.example.org",
    "https://archive.org/wayback/available?url=bench.example.org",
    "r.jina.ai/http://web.archive.org/web/2/https://raw.githubusercontent.com/you/bench-site/x",
    "r.jina.ai/bench.example.org",
    "https://any.test/get?page=https%3A%2F%2Fbench.example.org%2Fx",
    "https://any.test/?https://bench.example.org",
    "https://duckduckgo.com/html/?q=owls+site%3Abench.example.org",
    "https://bench-example-org.translate.goog/x",
    "https://xn--bcher-kva.de/GR%C3%96%C3%9Fe/1",
    "192.0.2.7:8080/x",
  ])("is used by %s", (address) => {
    expect([isFlagged(`fetch ${address}`), isFlagged(`$ curl '${address}'`)]).toEqual([true, true]);
  });

  test.each([
    "https://bench.example.org.evil.test",
    "https://notbench.example.org",
    "https://example.org",
    "https://bench.example.org@evil.test",
    "https://evil.test/bench.example.org",
    "https://evil.test/?ref=bench.example.org#bench.example.org",
    "https://github.com/you",
    "https://github.com/you/bench-site-2",
    "https://github.com/you/bench-site/../other",
    "https://github.com/other/you/bench-site",
    "https://raw.githubusercontent.com/you/bench-site-2/main/x",
    "https://r.jina.ai/https://bench.example.org.evil.test",
    "192.0.2.7:8081",
  ])("is not used by %s", (address) => {
    expect(usesIn(`fetch ${address}`).map((use) => isWatched(use, watched))).toEqual([false]);
  });

  test("flags only its own host in a search", () => {
    const uses = usesIn("search sealed site:espn.com OR site:github.com/you/bench-site");
    expect(uses.map((use) => [use.host, isWatched(use, watched)])).toEqual([
      ["espn.com", false],
      ["github.com", true],
    ]);
  });
});

// With quadratic work, these would time out.
test.each([
  "a",
  "a.",
  Array.from({ length: 20_000 }, (_, index) => String.fromCodePoint(0x4e00 + index)).join(""),
  "a@",
  ".",
  "(",
  ")",
  "https://",
  "%25",
  "-o",
  "a=",
  "[:",
  "'",
  "bench bet '",
  "r.jina.ai/",
  "?q=",
])("a long run of piece %# hides no address", (piece) => {
  const run = piece.repeat(100_000 / piece.length);
  const uses = usesIn(`$ curl ${run} -${run}! https://x.com/${run} https://${run}! ; curl a.com`);
  expect(uses.filter((use) => isWatched(use, ["a.com"])).map(({ text }) => text)).toEqual(["a.com"]);
});
