// A model that starts to answer at once, and then streams 50 events a second for about a second. It prints its port.
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const server = createServer((request, response) =>
  request.resume().on("end", async () => {
    for (let left = 40 + Math.random() * 20; left > 0; left--) {
      response.write(`data: ${"x".repeat(150)}\n\n`);
      await sleep(20);
    }
    response.end();
  }),
);
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
