import { readFileSync } from "node:fs";
import { join } from "node:path";

/** An esbuild plugin that changes how quickly dependencies start and draw, and nothing that they do. */
export const quickerDependencies = {
  name: "quicker-dependencies",
  setup(bundler) {
    // Each stand-in's own header says why.
    bundler.onResolve({ filter: /^@alcalzone\/ansi-tokenize$/ }, () => ({
      path: join(import.meta.dirname, "../src/ui/terminal/styled-glyphs.ts"),
    }));
    bundler.onResolve({ filter: /^string-width$/ }, ({ importer }) =>
      /\/node_modules\/(ink|widest-line)\//.test(importer)
        ? { path: join(import.meta.dirname, "ink-string-width.mjs") }
        : undefined,
    );
    // Half of zod is translations. English is imported apart from this index.
    bundler.onLoad({ filter: /\/zod\/v4\/locales\/index\.js$/ }, () => ({ contents: "export {};" }));
    // Given `fetch`, Ink's layout library loads Node's whole HTTP client to decode a data URL.
    bundler.onLoad({ filter: /\/yoga-wasm-base64-esm\.js$/ }, ({ path }) => ({
      contents: `const fetch = undefined; ${readFileSync(path, "utf8")}`,
    }));
  },
};
