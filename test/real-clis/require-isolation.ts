// A base URL does not cover every request that a CLI makes, so no CLI may run where it could reach its vendor.
import { readFileSync } from "node:fs";

const interfaces = [...readFileSync("/proc/self/net/dev", "utf8").matchAll(/^ *(\S+):/gm)].map(([, name]) => name);

if (interfaces.join() !== "lo") {
  throw new Error(
    `Refusing to run the CLIs beside the interfaces ${interfaces.join(", ")}. Use \`npm run test:vendors\`.`,
  );
}
