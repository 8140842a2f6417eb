import { close, constants, openSync } from "node:fs";
import { Socket } from "node:net";

/**
 * The engine's hold on a sandbox's own folders. They are opened at the gate, before the agent can put links in
 * their place. The paths are short enough for a socket, and stay readable after the sandbox has died.
 */
export class SandboxFiles {
  private readonly root: string;
  private readonly descriptors: number[] = [];

  constructor(gatePid: number) {
    this.root = `/proc/${gatePid}/root`;
  }

  /** The engine's path to a folder inside. */
  openDir(dir: string): string {
    const fd = openSync(this.root + dir, constants.O_RDONLY | constants.O_DIRECTORY);
    this.descriptors.push(fd);
    return `/proc/self/fd/${fd}`;
  }

  readPipe(path: string): Socket {
    const fd = openSync(this.root + path, constants.O_RDONLY | constants.O_NONBLOCK);
    return new Socket({ fd, readable: true, writable: false });
  }

  /** The last close frees a folder's memory, which is too slow for the event loop. */
  release(): void {
    for (const fd of this.descriptors.splice(0)) close(fd, () => {});
  }
}
