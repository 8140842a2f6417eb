import { createWriteStream } from "node:fs";

const maxBacklogBytes = 1024 * 1024;

/**
 * Writes lines without ever waiting, and drops them if the reader falls far behind or goes away.
 * `process.stdout` blocks on a stalled terminal or pipe, and would hold up every deadline.
 */
export function lineWriter(fd: number): (line: string) => void {
  const stream = createWriteStream("", { fd, autoClose: false }).on("error", () => {});
  return (line) => {
    if (stream.writable && stream.writableLength < maxBacklogBytes) stream.write(`${line}\n`);
  };
}
