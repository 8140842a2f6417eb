// The `bench` command. Agents wait on it with the clock running, so it loads nothing but Node's own modules.
import { writeSync } from "node:fs";
import { connect } from "node:net";
import type { BenchReply } from "../../contract/agent.js";
import type { BenchRequest } from "../../contract/bench-protocol.js";
import { messageOf } from "../../contract/failure.js";
import { requestOf, usage } from "./arguments.js";

/** Long enough for a live order on a slow exchange. */
const replyWaitMs = 150_000;
const newline = 0x0a;
const stdoutFd = 1;

main();

function main(): void {
  let request: BenchRequest | "help";
  try {
    request = requestOf(process.argv.slice(2));
  } catch (error) {
    process.stderr.write(`bench: ${messageOf(error)}\nRun \`bench --help\` for the commands and their flags.\n`);
    process.exitCode = 2;
    return;
  }
  const socketPath = process.env.BENCH_SOCKET;
  if (request === "help") process.stdout.write(usage);
  else if (socketPath) send(request, socketPath);
  else finish({ ok: false, error: "There is no betting round here. In a sweep, give your forecasts as your answer." });
}

/** Uses `onread` to bypass Node's streams, whose first use takes as long as the rest of the command. */
function send(request: BenchRequest, socketPath: string): void {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(64 * 1024);
  const callback = (length: number): boolean => {
    chunks.push(Buffer.from(buffer.subarray(0, length)));
    if (buffer[length - 1] === newline) finish(JSON.parse(Buffer.concat(chunks).toString()));
    return true;
  };
  const fail = (trouble: string): void => {
    const caution = request.cmd === "bet" ? " The bet may still have been placed." : "";
    finish({ ok: false, error: `No reply: ${trouble}.${caution}` });
  };
  // A leading @ names an abstract socket.
  connect({ path: socketPath.replace(/^@/, "\0"), timeout: replyWaitMs, onread: { buffer, callback } })
    .on("timeout", () => fail("it took too long"))
    .on("error", (error) => fail(error.message))
    .on("close", () => fail("the connection was closed"))
    .write(`${JSON.stringify(request)}\n`);
}

function finish(reply: BenchReply): never {
  const text = Buffer.from(`${JSON.stringify(reply.ok ? reply.result : reply, null, 2)}\n`);
  for (let written = 0; written < text.length; ) {
    try {
      written += writeSync(stdoutFd, text, written);
    } catch (error) {
      // A write to a full pipe is retried. A closed pipe, as in `bench market | head -1`, is not an error.
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") break;
    }
  }
  process.exit(reply.ok ? 0 : 1);
}
