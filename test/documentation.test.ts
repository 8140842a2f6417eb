import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";

const root = join(import.meta.dirname, "..");
const read = (file: string) => readFileSync(resolve(root, file), "utf8");
const proseOf = (file: string) => read(file).replace(/^```.*?^```/gms, "");

function filesIn(folder: string) {
  return readdirSync(join(root, folder), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)));
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(file: string) {
  return [...proseOf(file).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function resolves(file: string, anchor: string | undefined) {
  return existsSync(resolve(root, file)) && (anchor === undefined || anchorsOf(file).includes(anchor));
}

test("every relative link and anchor in the documentation resolves", () => {
  const pages = ["README.md", "CHANGELOG.md", ...filesIn("docs").filter((file) => file.endsWith(".md"))];
  const links = pages.flatMap((page) =>
    [...proseOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      file: path === "" ? page : join(dirname(page), path),
      anchor,
    })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ file, anchor }) => !resolves(file, anchor))).toEqual([]);
});

test("every page that the code and the shipped files name exists", () => {
  const mentions = ["src", "data", "deploy", "examples", "scripts"].flatMap(filesIn).flatMap((source) =>
    [...read(source).matchAll(/\b(docs\/[\w/-]+\.\w+)(?:#([\w-]+))?/g)].map(([, file, anchor]) => ({
      source,
      file,
      anchor,
    })),
  );
  expect(mentions).not.toEqual([]);
  expect(mentions.filter(({ file, anchor }) => !resolves(file, anchor))).toEqual([]);
});

test("the manual's upgrade installs this release's tarball", () => {
  expect(read("docs/operating.md")).toContain(`./pitboss-${JSON.parse(read("package.json")).version}.tgz`);
});

test("the operator's manual has at most 12,000 words", () => {
  const pages = filesIn("docs").filter((file) => /^docs\/[^/]+\.md$/.test(file));
  expect(pages.flatMap((page) => read(page).match(/\S+/g)).length).toBeLessThanOrEqual(12_000);
});
