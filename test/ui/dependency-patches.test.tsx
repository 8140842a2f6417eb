import { build } from "esbuild";
import { expect, test, vi } from "vitest";
import { consoleBundle } from "../../scripts/bundle-options.mjs";
import { esbuildPatches, inkPatches } from "../../scripts/dependency-patches.mjs";
import { stringWidth } from "../../src/ui/terminal/ink-string-width.js";
import { tokenize } from "../../src/ui/terminal/styled-glyphs.js";

vi.mock("../../src/ui/terminal/ink-string-width.js", { spy: true });
vi.mock("../../src/ui/terminal/styled-glyphs.js", { spy: true });

test("the tests' Ink has every patch that the build's has", async () => {
  const { Text } = await import("ink");
  const { render } = await import("ink-testing-library");
  const { lastFrame, unmount } = render(<Text>owl</Text>);
  expect(lastFrame()).toBe("owl");
  unmount();

  expect(tokenize).toHaveBeenCalledWith("owl");
  // widest-line measures the whole line, and Ink's output each character.
  expect(stringWidth).toHaveBeenCalledWith("owl");
  expect(stringWidth).toHaveBeenCalledWith("w");
});

test.each([
  ["whose text is gone", { find: "no such text" }, /output\.js no longer applies: it has 0 occurrences/],
  ["whose text is ambiguous", { find: "import " }, /output\.js no longer applies: it has \d+ occurrences/],
  ["whose file is gone", { file: "ink/build/moved.js" }, /moved\.js no longer applies: the bundle does not load it/],
])("a patch %s fails the build", async (_, change, message) => {
  const bundleInk = (patches) =>
    build({
      ...consoleBundle,
      stdin: { contents: 'import "ink";', resolveDir: import.meta.dirname },
      plugins: [esbuildPatches(patches)],
      write: false,
      logLevel: "silent",
    });
  await expect(bundleInk([...inkPatches.slice(1), { ...inkPatches[0], ...change }])).rejects.toThrow(message);
});
