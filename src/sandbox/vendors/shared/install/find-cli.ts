import { delimiter, isAbsolute, join, resolve } from "node:path";
import type { VendorCli } from "../../../../contract/contestant.js";
import type { Environment } from "../../../agent-runner.js";
import { isProgram } from "../../../find-program.js";
import { listOrEmpty } from "../../../read-or-empty.js";
import { vendors } from "../../registry.js";

/** Where installers put programs. A service's PATH rarely has these. */
function dirsUnderHome(cli: VendorCli): string[] {
  const { dirUnderHome } = vendors[cli].install;
  return [".local/bin", ...(dirUnderHome ? [dirUnderHome] : []), ".npm-global/bin", ".bun/bin"];
}

/** The CLI's path, or null. Nothing is run. An `executable` without a slash is a name to look for. */
export function findVendorCli(cli: VendorCli, executable: string | null, env: Environment): string | null {
  const name = executable ?? cli;
  const candidates = name.includes("/") ? [resolve(name)] : searchDirs(cli, env).map((dir) => join(dir, name));
  return candidates.find(isProgram) ?? null;
}

function searchDirs(cli: VendorCli, env: Environment): string[] {
  const { PATH = "", HOME: home, NPM_CONFIG_PREFIX: npmPrefix } = env;
  return [
    ...PATH.split(delimiter),
    ...(npmPrefix ? [join(npmPrefix, "bin")] : []),
    ...(home
      ? [...dirsUnderHome(cli).map((dir) => join(home, dir)), ...nvmDirs(env.NVM_DIR ?? join(home, ".nvm"))]
      : []),
  ].filter((dir) => isAbsolute(dir));
}

/** The `bin` folders of nvm's Node versions, newest first. */
function nvmDirs(nvmDir: string): string[] {
  return listOrEmpty(join(nvmDir, "versions/node"))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((dir) => join(dir, "bin"));
}
