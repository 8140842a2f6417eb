// `npm run test:host`: builds the disks of Debian servers, then boots them in a network namespace that leads nowhere.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { giveUp, root, say, succeeds } from "../../scripts/setup/run.mjs";
import { ensurePrograms, programsForMachines } from "../../scripts/setup/system.mjs";

/** The last commit of the release before this one. */
const lastRelease = "6744c16";
const cacheDir = join(root, ".cache/host");
const labDir = join(cacheDir, "lab");

if (process.getuid() !== 0) giveUp("these tests build and boot whole systems, which needs root.");
await ensurePrograms(programsForMachines);

rmSync(labDir, { recursive: true, force: true });
cpSync(join(import.meta.dirname, "guest"), labDir, { recursive: true });
writeFileSync(join(labDir, "markets.jsonl"), Array.from({ length: 40 }, (_, index) => marketLine(index + 1)).join(""));

const tarball = packed(root);
const disks = {
  "debian-12": () => ["bookworm", tarball],
  "debian-13": () => ["trixie", tarball],
  upgrade: () => ["trixie", packedRelease(), tarball],
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(disks);
for (const name of names) {
  if (!disks[name]) giveUp(`there is no machine "${name}". Choose from: ${Object.keys(disks).join(", ")}.`);
  say(`building the disk of ${name}`);
  const [suite, ...tarballs] = disks[name]();
  const places = [join(cacheDir, suite), join(cacheDir, name), labDir];
  if (!succeeds([join(import.meta.dirname, "build-image.sh"), suite, ...places, ...tarballs])) giveUp("it failed.");
}

const vitest = [process.execPath, "node_modules/vitest/vitest.mjs", "run", "-c", "test/host/vitest.config.ts"];
const files = names.map((name) => `test/host/${name}.test.ts`);
process.exit(succeeds(["unshare", "--net", ...vitest, ...files]) ? 0 : 1);

function marketLine(number) {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const market = { id: `m${number}`, category: `c${number % 8}`, question: `Will lamp ${number} be lit?` };
  const terms = { outcomes: ["Yes", "No"], prices: [0.55, 0.45], volume: 1000 + number, winner: "Yes" };
  const times = { opens_at: inHours(-24), closes_at: inHours(72), resolves_at: inHours(73) };
  return `${JSON.stringify({ ...market, ...terms, ...times })}\n`;
}

/** The checkout must be built. */
function packed(checkout) {
  const args = ["pack", "--silent", "--ignore-scripts", "--pack-destination", cacheDir];
  return join(cacheDir, execFileSync("npm", args, { cwd: checkout, encoding: "utf8" }).trim().split("\n").at(-1));
}

function packedRelease() {
  const checkout = join(cacheDir, lastRelease);
  if (!existsSync(join(checkout, "dist"))) {
    mkdirSync(checkout, { recursive: true });
    const script = 'git archive "$1" | tar -xC "$2" && cd "$2" && npm ci --silent --ignore-scripts && npm run -s build';
    if (!succeeds(["bash", "-o", "pipefail", "-c", script, "build", lastRelease, checkout]))
      giveUp("the last release did not build.");
  }
  return packed(checkout);
}
