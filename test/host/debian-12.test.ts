import { afterAll, beforeAll, expect, test } from "vitest";
import { Server } from "./server.js";

const server = new Server("debian-12");
beforeAll(() => server.boot());
afterAll(() => server.cutPower());

test("Debian 12 plays on a private network under the shipped unit, with no protection turned off", async () => {
  expect(await server.run("cat /etc/debian_version")).toMatch(/^12\./);
  expect(await server.setUpService()).toMatch(/^sandbox +ok: .*private network/m);
  await server.playsBySchedule();
  await server.expectStockProtection();
});
