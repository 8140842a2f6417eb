// Makes this network namespace a guest's whole world: a LAN, a name server, and one web server with a public address.
import { createSocket } from "node:dgram";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { execa } from "execa";
import { answerTo } from "../sandbox/fixtures/dns-answer.mjs";

const [lanAddress, publicAddress] = ["192.168.77.1", "198.51.100.7"];

export default async function openLab() {
  const devices = readFileSync("/proc/self/net/dev", "utf8").match(/\S+(?=:)/g);
  if (devices?.join() !== "lo") throw new Error("A machine boots only in a closed namespace. Use `npm run test:host`.");
  const commands = `link set lo up
    address add ${publicAddress}/32 dev lo
    tuntap add tap0 mode tap
    address add ${lanAddress}/24 dev tap0
    link set tap0 up`;
  await execa("ip", ["-batch", "-"], { input: commands });
  const web = createServer((_, response) => response.end("The lab's page.")).listen(80);
  const dns = createSocket("udp4").bind(53, lanAddress);
  dns.on("message", (query, { port, address }) =>
    dns.send(answerTo(query, { "web.lab.test": publicAddress }), port, address),
  );
  return () => {
    web.close().closeAllConnections();
    dns.close();
  };
}
