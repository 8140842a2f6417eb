// `npm run test:vendors`: installs the pinned CLIs, then runs these tests where there is no network but loopback.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { giveUp, root, say, succeeds } from "../../scripts/setup/run.mjs";

const installDir = join(root, ".cache/vendor-clis");
const stampFile = join(installDir, "installed.json");
const versions = readFileSync(join(import.meta.dirname, "versions.json"), "utf8");

if (!existsSync(stampFile) || readFileSync(stampFile, "utf8") !== versions) {
  say("installing the vendors' CLIs, about 900 MB");
  mkdirSync(installDir, { recursive: true });
  writeFileSync(join(installDir, "package.json"), `{ "private": true, "dependencies": ${versions} }`);
  // Their install scripts write to the user's home.
  const flags = ["--ignore-scripts", "--include=optional", "--no-package-lock", "--no-audit", "--no-fund"];
  if (!succeeds(["npm", "install", "--prefix", installDir, ...flags])) giveUp("the CLIs could not be installed.");
  writeFileSync(stampFile, versions);
}

const isolated = ["unshare", "--map-root-user", "--net", "--mount", "sh", "-c"];
const script = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "-c", "test/real-clis/vitest.config.ts"];
process.exit(succeeds([...isolated, script, "isolated", ...vitest, ...process.argv.slice(2)]) ? 0 : 1);
