// The `bench` command. Agents wait on it with the clock running, so it loads nothing but Node's own modules.
import { connect } from "node:net";
import type { BenchReply } from "../../contract/agent.js";
import type { BenchRequest } from "../../contract/bench-protocol.js";
import { messageOf } from "../../contract/failure.js";
import { requestOf, usage } from "./arguments.js";

/** Long enough for a live order on a slow exchange. */
const replyWaitMs = 150_000;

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
  else print({ ok: false, error: "There is no betting round here. In a sweep, give your forecasts as your answer." });
}

function send(request: BenchRequest, socketPath: string): void {
  let received = "";
  let trouble = "the connection was closed";
  // A leading @ names an abstract socket.
  const socket = connect(socketPath.replace(/^@/, "\0"));
  socket.setEncoding("utf8");
  socket.setTimeout(replyWaitMs, () => socket.destroy(new Error("it took too long")));
  socket.on("data", (text: string) => {
    received += text;
  });
  socket.on("error", (error) => {
    trouble = error.message;
  });
  socket.on("close", () => {
    const caution = request.cmd === "bet" ? " The bet may still have been placed." : "";
    print(received.endsWith("\n") ? JSON.parse(received) : { ok: false, error: `No reply: ${trouble}.${caution}` });
  });
  socket.write(`${JSON.stringify(request)}\n`);
}

function print(reply: BenchReply): void {
  // `bench market | head -1` closes the pipe early, which is no error.
  process.stdout.on("error", () => {});
  process.stdout.write(`${JSON.stringify(reply.ok ? reply.result : reply, null, 2)}\n`);
  process.exitCode = reply.ok ? 0 : 1;
}
