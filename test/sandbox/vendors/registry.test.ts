import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { vendorClis } from "../../../src/contract/contestant.js";

const sandboxDir = join(import.meta.dirname, "../../../src/sandbox");

test("only the registry and a vendor's own folder name that vendor", () => {
  const sources = readdirSync(sandboxDir, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".ts"));
  const sharedSources = sources.filter((path) => !vendorClis.some((cli) => path.startsWith(`vendors/${cli}/`)));
  const anyVendor = new RegExp(`\\b(${vendorClis.join("|")})`, "i");
  const naming = sharedSources.filter((path) => anyVendor.test(readFileSync(join(sandboxDir, path), "utf8")));
  expect(naming).toEqual(["vendors/registry.ts"]);
});
