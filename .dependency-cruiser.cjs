/** The layers that each layer may import, beside itself. */
const mayImport = {
  contract: [],
  text: ["contract"],
  ui: ["contract", "text"],
  sandbox: ["contract", "text"],
  site: ["contract", "text", "engine/format", "engine/stats"],
  engine: ["contract", "text", "sandbox", "site"],
  cli: ["contract", "text", "ui", "engine"],
};

const forbid = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...Object.entries(mayImport).map(([layer, others]) =>
      forbid(
        `${layer}-imports-one-way`,
        { path: `^src/${layer}/` },
        { path: "^src/", pathNot: `^src/(${[layer, ...others].join("|")})/` },
      ),
    ),
    forbid("contract-imports-only-zod", { path: "^src/contract/" }, { pathNot: "^src/contract/|node_modules/zod/" }),
    forbid(
      "rules-and-stats-are-pure",
      { path: "^src/engine/(rules|stats)/" },
      {
        pathNot: "^src/(contract|text|engine/(rules|stats))/|^data/|node_modules/zod/",
        dependencyTypesNot: ["type-only"],
      },
    ),
    forbid("site-does-no-io", { path: "^src/site/" }, { dependencyTypes: ["core"] }),
    forbid(
      "only-the-export-writes-pages",
      { path: "^src/engine/", pathNot: "^src/engine/export/" },
      { path: "^src/site/" },
    ),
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
