// A test exchange to try Pitboss against by hand: npx tsx test/support/servers/serve.ts agentpit|polymarket [PORT]
import { createInterface } from "node:readline";
import { AgentpitServer } from "./agentpit-server.js";
import { exchangeMarket, resolve } from "./exchange-market.js";
import { PolymarketServer } from "./polymarket-server.js";

const [kind, port = "0"] = process.argv.slice(2);
if (kind !== "agentpit" && kind !== "polymarket") {
  console.error("Usage: npx tsx test/support/servers/serve.ts agentpit|polymarket [PORT]");
  process.exit(2);
}

const subjects = [
  ["Sports", "Will the Northport Owls win game"],
  ["Crypto", "Will Embercoin close higher on trading day"],
  ["Politics", "Will Valdoria's parliament pass bill"],
  ["Weather", "Will it rain at Saltby's gauge"],
] as const;
const markets = Array.from({ length: 60 }, (_, index) => {
  const [category, opening] = subjects[index % subjects.length] ?? subjects[0];
  const bid = 0.2 + ((index * 7) % 60) / 100;
  return exchangeMarket(index + 1, {
    category,
    question: `${opening} ${index + 1}?`,
    outcomes: ["Yes", "No"],
    volume: 100_000 - index * 1000,
    bids: [[bid, 5000]],
    asks: [[bid + 0.02, 5000]],
    version: index % 3 === 0 ? "v2" : "v1",
  });
});

const server = kind === "agentpit" ? new AgentpitServer(markets) : new PolymarketServer(markets);
await server.http.start(Number(port));

const commands = new Map([
  ["down", () => server.http.fail("/", { status: 503, raw: "Service Unavailable" })],
  ["hang", () => server.http.fail("/", "hang")],
  ["up", () => server.http.heal()],
  ["resolve", resolveAll],
]);

console.log(`[venue]\nkind = "${kind}"`);
if (server instanceof AgentpitServer) {
  for (const number of [1, 2, 3, 4]) server.addAccount(`test-key-${number}`);
  commands.set("renumber", () => server.renumber());
  commands.set("drop", () => server.http.fail("/order", "drop-reply", 1));
  console.log(`url = "${server.http.url}"\n# For orders = "live", the keys are test-key-1 to test-key-4.`);
} else {
  const { url, clobUrl, dataUrl } = server.urls;
  console.log(`url = "${url}"\nclob_url = "${clobUrl}"\ndata_url = "${dataUrl}"`);
}

const help = `# Type one of: ${[...commands.keys()].join(", ")}. Ctrl-C stops the server.`;
console.log(help);
for await (const line of createInterface({ input: process.stdin })) {
  const command = commands.get(line.trim());
  command?.();
  console.log(command ? "# done" : help);
}

function resolveAll() {
  for (const market of markets.filter(({ state }) => state === "open")) resolve(market, market.id % 2);
}
