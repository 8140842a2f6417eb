import { close, constants, openSync, readSync } from "node:fs";
import { Socket } from "node:net";

/**
 * The folders and pipes inside a sandbox that the engine has open. They are opened at the gate, before the agent can
 * replace them with links. The paths are short enough for a socket, and stay readable after the sandbox has died.
 */
export class SandboxFiles {
  private readonly root: string;
  private readonly descriptors: number[] = [];
  private readonly pipes: Socket[] = [];

  constructor(gatePid: number) {
    this.root = `/proc/${gatePid}/root`;
  }

  /** Opens a folder of the sandbox, and returns the path by which the engine can reach it. */
  openDir(dir: string): string {
    const fd = openSync(this.root + dir, constants.O_RDONLY | constants.O_DIRECTORY);
    this.descriptors.push(fd);
    return `/proc/self/fd/${fd}`;
  }

  /** Opens a short file of /proc, and returns a function that reads it afresh. That gives "" if it fails. */
  openCounters(path: string): () => string {
    const fd = openSync(this.root + path, constants.O_RDONLY);
    this.descriptors.push(fd);
    const buffer = Buffer.alloc(4096);
    return () => {
      try {
        return buffer.toString("latin1", 0, readSync(fd, buffer, 0, buffer.length, 0));
      } catch {
        return "";
      }
    };
  }

  readPipe(path: string): Socket {
    const fd = openSync(this.root + path, constants.O_RDONLY | constants.O_NONBLOCK);
    const pipe = new Socket({ fd, readable: true, writable: false });
    this.pipes.push(pipe);
    return pipe;
  }

  /** Folders are closed asynchronously, because the last close frees their contents and can be slow. */
  release(): void {
    for (const pipe of this.pipes.splice(0)) pipe.destroy();
    for (const fd of this.descriptors.splice(0)) close(fd, () => {});
  }
}
