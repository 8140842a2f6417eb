import { expect, test } from "vitest";
import { Http } from "../../../src/engine/base/http/http.js";
import { lookUp } from "../../../src/engine/venues/agentpit/look-up.js";
import { fetchBooks, probeBooks } from "../../../src/engine/venues/clob.js";
import { fetchAgentpitHistory } from "../../../src/engine/venues/history.js";
import { readPage } from "../../../src/engine/venues/polymarket/gamma.js";
import { listingSchema } from "../../../src/engine/venues/polymarket/rows.js";
import { LoopbackServer } from "../../support/servers/loopback-server.js";
import { never, quickLimits, serving } from "../../support/venues.js";

const market = { conditionId: "0x1", tokens: ["1", "2"] };
const books = (asks) => [{ asset_id: "1", bids: [], asks }];

test.each([
  ["rows", (rows) => rows, (http) => lookUp(http, [market], listingSchema, never)],
  ["rows in markets", (markets) => ({ markets }), (http) => readPage(http, [], never)],
  ["rows in history", (history) => ({ history }), (http) => fetchAgentpitHistory(http, "1", never)],
  ["rows in asks", books, (http) => fetchBooks(http, [market], never)],
  ["rows in asks", books, (http) => probeBooks(http, [market], never)],
])("10,000 %s are read, and one more is refused by that limit: case %#", async (words, replyOf, ask) => {
  const rows = Array(10_000).fill({ t: 1_800_000_000, p: 0.5, price: 0.5, size: 1 });
  const server = await serving(new LoopbackServer(() => ({ json: replyOf(rows) })));
  const http = new Http(server.url, {}, quickLimits);
  await ask(http);
  rows.push(rows[0]);
  await expect(ask(http)).rejects.toThrow(`is over the limit of 10000 ${words}`);
});
