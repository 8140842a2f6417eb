import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { messageOf, Refusal } from "../contract/failure.js";

const defaultPort = 8420;
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export interface PreviewServer {
  port: number;
  url: string;
  serve(dir: string): void;
  close(): void;
}

/** Listens at once, so that a port in use is reported before any page is made. */
export async function openPreviewServer(wantedPort: number = defaultPort): Promise<PreviewServer> {
  let respond: RequestListener = (_request, response) => response.writeHead(503).end("The site is being made.\n");
  const server = createServer((request, response) => {
    // A web page that points its own host name at 127.0.0.1 must not read seals that are not yet published.
    if (loopbackHost.test(request.headers.host ?? "")) respond(request, response);
    else response.writeHead(421).end("Ask for 127.0.0.1 or localhost.\n");
  });
  await once(server.listen(wantedPort, "127.0.0.1"), "listening").catch((error: unknown) => {
    throw new Refusal(`Cannot serve on port ${wantedPort} (${messageOf(error)}). Choose another with --port.`);
  });
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `http://127.0.0.1:${port}/`,
    serve(dir: string): void {
      respond = filesIn(dir);
    },
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}

function filesIn(dir: string): RequestListener {
  const serveFile = sirv(dir, { dev: true });
  return (request, response) => {
    // sirv throws on a range that ends before it starts.
    request.headers.range = undefined;
    response.setHeader("X-Content-Type-Options", "nosniff");
    if (/\.(txt|jsonl)$/.test(request.url ?? "")) response.setHeader("Content-Type", "text/plain; charset=utf-8");
    serveFile(
      request,
      response,
      () => void response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found.\n"),
    );
  };
}
