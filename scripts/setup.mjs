// Makes a fresh clone ready for `npm start`, or with --tests for `npm test`, and --browser for the site's tests.
// It does only what is missing.

import { asksForPrivateNetwork } from "./setup/home.mjs";
import { ensureBuild, ensureDependencies } from "./setup/project.mjs";
import { ensurePromtool } from "./setup/promtool.mjs";
import {
  ensurePrograms,
  programsForNetwork,
  programsForPitboss,
  programsForTests,
  programsToBrowse,
} from "./setup/system.mjs";

await ensurePrograms(process.argv.includes("--tests") ? programsForTests : programsForPitboss);
if (asksForPrivateNetwork()) await ensurePrograms(programsForNetwork);
if (process.argv.includes("--browser")) await ensurePrograms(programsToBrowse);
if (process.argv.includes("--tests")) ensurePromtool();
await ensureDependencies();
ensureBuild();
