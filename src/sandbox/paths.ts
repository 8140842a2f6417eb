import { join } from "node:path";

export interface Mount {
  source: string;
  target: string;
}

export function atOwnPaths(paths: string[]): Mount[] {
  return paths.map((path) => ({ source: path, target: path }));
}

/** Whether the path is the folder or lies in it. Both are absolute, and no link is followed. */
export function contains(dir: string, path: string): boolean {
  return path === dir || path.startsWith(join(dir, "/"));
}
