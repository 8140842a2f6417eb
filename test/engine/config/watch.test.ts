import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { homeAt } from "../../../src/engine/base/home.js";
import { loadSettings } from "../../../src/engine/config/load-settings.js";
import { watchedAddressesOf } from "../../../src/engine/config/watch-list.js";
import { scratchDir } from "../../support/scratch.js";

const home = homeAt(scratchDir());

function watchedWith(watch: unknown) {
  writeFileSync(
    home.configFile,
    `publish.site = "https://bench.example.org/index.html"\nsandbox.watch = ${JSON.stringify(watch)}`,
  );
  return watchedAddressesOf(loadSettings(home, {}).config);
}

test("the watched addresses are the site and the list, as written", () => {
  const watch = ["HTTP://WWW.Odds.example/", "github.com/you/site", "bücher.de", "192.0.2.7:8080", "[2001:db8::1]"];
  expect(watchedWith([...watch, " github.com/you/site "])).toEqual(["https://bench.example.org", ...watch]);
});

test.each([
  ["a.com", "must be a list of addresses"],
  [[7], "must be one host"],
  [[""], "must be one host"],
  [["polymarket"], "must be one host"],
  [["a.com, b.com"], "must be one host"],
  [["/data/sealed.json"], "must be one host"],
  [["https:/a.com"], "must be one host"],
  [["file://a.com/x"], "must be one host"],
  [["a.com/site\u200b"], "must be one host"],
  [["*.a.com"], "needs no *"],
  [["a.com/x?y=1"], "must end before the ? or #"],
  [["https://me:secret@a.com"], "may not hold a user name"],
  [[`a.com/${"x".repeat(500)}`], "at most 500 characters"],
  [Array.from({ length: 101 }, (_, index) => `a${index}.com`), "at most 100 addresses"],
])("a wrong list is refused with its remedy, case %#", (watch, message) => {
  expect(() => watchedWith(watch)).toThrow(message);
  expect(() => watchedWith(watch)).not.toThrow("secret@");
});
