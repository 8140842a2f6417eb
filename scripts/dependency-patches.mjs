// Edits to Ink's source, which make the console start and draw faster. docs/contributing/console.md gives what each
// one saves. In `file`, a path under node_modules, the one occurrence of `find` becomes `replace`.
import { readFileSync } from "node:fs";
import { join } from "node:path";

const replacementModule = (name) => JSON.stringify(join(import.meta.dirname, "../src/ui/terminal", name));
const stringWidthPatch = {
  find: "import stringWidth from 'string-width';",
  replace: `import { stringWidth } from ${replacementModule("ink-string-width.ts")};`,
};

/** These change the code that runs, so Vitest applies them as the build does. */
export const inkPatches = [
  // Each replacement module says at its top why it exists.
  { file: "ink/build/output.js", find: "'@alcalzone/ansi-tokenize'", replace: replacementModule("styled-glyphs.ts") },
  { file: "ink/build/output.js", ...stringWidthPatch },
  { file: "widest-line/index.js", ...stringWidthPatch },
];

/** An esbuild plugin. The build fails unless every patch applies. */
export function esbuildPatches(patches) {
  return {
    name: "dependency-patches",
    setup(bundler) {
      const unused = new Set(patches);
      bundler.onLoad({ filter: /\/node_modules\// }, ({ path }) => {
        const matching = patchesFor(path, patches);
        if (matching.length === 0) return undefined;
        for (const patch of matching) unused.delete(patch);
        return { contents: matching.reduce(applyPatch, readFileSync(path, "utf8")) };
      });
      bundler.onEnd(({ errors }) => {
        // A build that has already failed may not have reached the files.
        if (errors.length > 0) return undefined;
        return { errors: [...unused].map(({ file }) => ({ text: mismatch(file, "the bundle does not load it") })) };
      });
    },
  };
}

/**
 * A Vitest plugin. Vitest leaves packages to Node unless they are inlined, so this inlines the patched ones, and the
 * `importers` through which tests reach them.
 */
export function vitestPatches(patches, importers) {
  const packages = [...patches.map(({ file }) => file.split("/")[0]), ...importers];
  const inline = packages.map((name) => new RegExp(`/node_modules/${name}/`));
  return {
    name: "dependency-patches",
    enforce: "pre",
    config: () => ({ test: { server: { deps: { inline } } } }),
    // Loading all their files here also stops Vite from warning that Ink ships source maps without sources.
    load(id) {
      const [path] = id.split("?");
      if (!inline.some((pattern) => pattern.test(path))) return null;
      return patchesFor(path, patches).reduce(applyPatch, readFileSync(path, "utf8"));
    },
  };
}

function patchesFor(path, patches) {
  return patches.filter(({ file }) => path.endsWith(`/node_modules/${file}`));
}

function applyPatch(source, { file, find, replace }) {
  const parts = source.split(find);
  if (parts.length !== 2) throw new Error(mismatch(file, `it has ${parts.length - 1} occurrences of ${find}`));
  return parts.join(replace);
}

function mismatch(file, why) {
  return `A patch to ${file} no longer applies: ${why}. Update scripts/dependency-patches.mjs.`;
}
