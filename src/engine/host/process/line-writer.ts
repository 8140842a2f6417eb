import { createWriteStream } from "node:fs";
import type { Writable } from "node:stream";

const maxBacklogBytes = 1024 * 1024;

/** Writes lines without ever waiting, and drops them while the reader is far behind or gone. */
export function lineWriter(output: Writable & { fd: number; isTTY?: boolean }): (line: string) => void {
  // Node's own stream blocks on a stalled terminal, which would hold up every deadline.
  const stream = output.isTTY
    ? createWriteStream("", { fd: output.fd, autoClose: false }).on("error", () => {})
    : output;
  return (line) => {
    if (stream.writable && stream.writableLength < maxBacklogBytes) stream.write(`${line}\n`);
  };
}
