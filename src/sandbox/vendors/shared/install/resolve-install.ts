import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join, relative, resolve } from "node:path";
import { z } from "zod";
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
  /** The same, as seen from inside. */
  path: string;
  mount: Mount;
  /** Null if only the program itself can say. */
  version: string | null;
}

/** Follows links and npm's launchers to the real program. It is done for every run, because CLIs update themselves. */
export async function resolveInstall(cli: VendorCli, executable: string | null, env: Environment): Promise<Install> {
  const found = findVendorCli(cli, executable, env);
  if (!found) throw new InfrastructureError("sandbox", `${executable ?? cli} is not installed, or is not executable.`);
  const launcher = realpathSync(found);
  const npm = npmPackageAround(launcher, vendors[cli].npmPackage);
  const native = npm && (await nativeProgram(cli, npm, env));
  const hostPath = native ?? launcher;
  const tree = codexTreeAround(hostPath) ?? (npm && !native ? npm.dir : null);
  const version = npm?.version ?? null;
  if (tree && !privatePaths(cli, env).some((path) => contains(tree, path))) {
    const path = join(installDir, relative(tree, hostPath));
    return { hostPath, path, mount: { source: tree, target: installDir }, version };
  }
  const path = join(installDir, basename(hostPath));
  return { hostPath, path, mount: { source: hostPath, target: path }, version };
}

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

/** A launcher lies at the top of its package or one folder down. */
function npmPackageAround(launcher: string, name: string | null): NpmPackage | null {
  for (const dir of [dirname(launcher), dirname(dirname(launcher))]) {
    const file = join(dir, "package.json");
    const manifest = existsSync(file) ? manifestSchema.safeParse(parseObject(readFileSync(file, "utf8"))).data : null;
    if (name && manifest?.name === name) return { name, dir, version: manifest.version };
  }
  return null;
}

/** Three of the packages only launch a binary from a second package, which is made for the platform. */
async function nativeProgram(cli: VendorCli, npm: NpmPackage, env: Environment): Promise<string | null> {
  const platformDir = createRequire(join(npm.dir, "package.json"))
    .resolve.paths(npm.name)
    ?.map((modulesDir) => join(modulesDir, `${npm.name}-linux-${process.arch}`))
    .find((dir) => existsSync(dir));
  if (!platformDir) return null;
  const target = `${process.arch === "arm64" ? "aarch64" : "x86_64"}-unknown-linux-musl`;
  const program = [cli, `vendor/${target}/bin/${cli}`, `bin/${cli}.br`]
    .map((path) => join(platformDir, path))
    .find((path) => existsSync(path));
  if (!program) return null;
  return program.endsWith(".br") ? unpackOnce(program, `${cli}-${npm.version}`, env) : realpathSync(program);
}

/** Codex needs the helper programs that lie around its own. */
function codexTreeAround(program: string): string | null {
  const tree = dirname(dirname(program));
  return existsSync(join(tree, "codex-package.json")) ? tree : null;
}
