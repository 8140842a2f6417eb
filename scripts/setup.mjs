// Makes a fresh clone ready for `npm start`, or with --tests for `npm test`. It does only what is missing.
import { ensureBuild, ensureDependencies } from "./setup/project.mjs";
import { ensurePrograms, programsForPitboss, programsForTests } from "./setup/system.mjs";

await ensurePrograms(process.argv.includes("--tests") ? programsForTests : programsForPitboss);
await ensureDependencies();
ensureBuild();
