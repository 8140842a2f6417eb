/** Every folder of `src`, in order. Each imports only from those before it, types included. */
const order = [
  "contract",
  "text",
  "record",
  "site",
  "sandbox",
  "engine/base",
  "engine/config",
  "engine/store",
  "engine/venues",
  "engine/verify",
  "engine/publish",
  "engine/play",
  "engine/host",
  "ui",
  "cli",
];

const within = (folders) => `^src/(${folders.join("|")})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });
const importsOnly = (name, folder, allowed) =>
  forbid(name, { path: within([folder]) }, { path: "^src/", pathNot: within([folder, ...allowed]) });

module.exports = {
  forbidden: [
    ...order.map((folder, place) => importsOnly(`${folder}-keeps-the-order`, folder, order.slice(0, place))),
    forbid("every-folder-has-a-place-in-the-order", { path: "^src/", pathNot: within(order) }, {}),
    importsOnly("the-sandbox-knows-no-record", "sandbox", ["contract", "text"]),
    importsOnly("the-console-knows-no-engine", "ui", ["contract", "text", "record"]),
    importsOnly("the-commands-know-only-the-host", "cli", ["contract", "text", "record", "engine/host", "ui"]),
    forbid("contract-imports-only-zod", { path: "^src/contract/" }, { pathNot: "^src/contract/|node_modules/zod/" }),
    forbid(
      "record-and-site-do-no-io",
      { path: within(["record", "site"]) },
      { dependencyTypes: ["core"], pathNot: "^(crypto|util)$" },
    ),
    forbid("only-the-export-writes-pages", { pathNot: within(["site", "engine/publish"]) }, { path: "^src/site/" }),
    forbid("sql-stays-in-the-store", { pathNot: "^src/engine/store/" }, { path: "better-sqlite3" }),
    forbid("no-cycles", {}, { circular: true }),
    forbid("everything-resolves", {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
