import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import * as z from "zod";
import type { VendorCli } from "../../../../contract/contestant.js";
import { InfrastructureError } from "../../../../contract/failure.js";
import { parseObject } from "../../../../text/json.js";
import type { Environment } from "../../../agent-runner.js";
import { contains, type Mount } from "../../../paths.js";
import { vendors } from "../../registry.js";
import { loginFileOf } from "../logins/find-credential.js";
import { findVendorCli } from "./find-cli.js";
import { unpackOnce } from "./unpack.js";

const installDir = "/opt/cli";
const manifestSchema = z.object({ name: z.string().optional(), version: z.string() });

/** The least that a sandbox must see to run a CLI. */
export interface Install {
  /** The program on the host. */
  hostPath: string;
  /** The program's path inside the sandbox. */
  path: string;
  mount: Mount;
  /** The version in the npm package. Null if there is no package, and the program must be asked. */
  version: string | null;
}

/** Follows links and npm's launchers to the real program. It is done for every run, because CLIs update themselves. */
export async function resolveInstall(cli: VendorCli, executable: string | null, env: Environment): Promise<Install> {
  const found = findVendorCli(cli, executable, env);
  if (!found) throw new InfrastructureError("sandbox", `${executable ?? cli} is not installed, or is not executable.`);
  const launcher = realpathSync(found);
  const packaging = vendors[cli].install;
  const npm = npmPackageAround(launcher, packaging.npmPackage);
  const native = npm && (await nativeProgram(cli, npm, env));
  const hostPath = native ?? launcher;
  const tree = packaging.folderToMount?.(hostPath) ?? (npm && !native ? npm.dir : null);
  const version = npm?.version ?? null;
  if (tree && !privatePaths(cli, env).some((path) => contains(tree, path))) {
    const path = join(installDir, relative(tree, hostPath));
    return { hostPath, path, mount: { source: tree, target: installDir }, version };
  }
  const path = join(installDir, basename(hostPath));
  return { hostPath, path, mount: { source: hostPath, target: path }, version };
}

/** A folder that contains one of these is never mounted whole. */
function privatePaths(cli: VendorCli, env: Environment): string[] {
  return [env.HOME, loginFileOf(cli, env)].flatMap((path) => (path ? realPathOf(path) : []));
}

function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

interface NpmPackage {
  name: string;
  dir: string;
  version: string;
}

/** Finds the npm package that holds a launcher script, which lies at the package's top or one folder down. */
function npmPackageAround(launcher: string, name: string | undefined): NpmPackage | null {
  for (const dir of [dirname(launcher), dirname(dirname(launcher))]) {
    const file = join(dir, "package.json");
    const manifest = existsSync(file) ? manifestSchema.safeParse(parseObject(readFileSync(file, "utf8"))).data : null;
    if (name && manifest?.name === name) return { name, dir, version: manifest.version };
  }
  return null;
}

/** The binary that the npm package launches, or null if the package is the program itself. */
async function nativeProgram(cli: VendorCli, npm: NpmPackage, env: Environment): Promise<string | null> {
  const path = vendors[cli].install.nativeProgram;
  const platformDir = createRequire(join(npm.dir, "package.json"))
    .resolve.paths(npm.name)
    ?.map((modulesDir) => join(modulesDir, `${npm.name}-linux-${process.arch}`))
    .find((dir) => existsSync(dir));
  const program = platformDir && path && join(platformDir, path);
  if (!program || !existsSync(program)) return null;
  return program.endsWith(".br") ? unpackOnce(program, `${cli}-${npm.version}`, env) : realpathSync(program);
}
