import * as z from "zod";
import { type Check, failedCheck } from "../../../contract/agent.js";
import type { Contestant } from "../../../contract/contestant.js";
import { failureOf, InfrastructureError } from "../../../contract/failure.js";
import { fromMicros, secondMs } from "../../../contract/units.js";
import type { Environment } from "../../base/environment.js";
import type { Http } from "../../base/http/http.js";
import { decimal } from "../wire.js";

/**
 * The least balance that passes: twice the largest standard stake, since the exchange reserves cash at the limit price.
 */
export const minBalanceTokens = 1000;
const walletTimeoutMs = 5 * secondMs;

/** The reply also holds the API key, which this schema drops. */
const meSchema = z.object({ eth_address: z.string().regex(/^0x\w{1,64}$/) });
const balanceSchema = z.object({ balance: decimal });

/** Each contestant's account on the exchange. API keys are only ever sent in a request header. */
export class Accounts {
  constructor(
    private readonly http: Http,
    private readonly contestants: Contestant[],
    private readonly env: Environment,
  ) {}

  keyOf(agent: string): string {
    const name = this.contestants.find(({ key }) => key === agent)?.venueKeyEnv;
    if (!name) throw new InfrastructureError("venue", `[contestants.${agent}] has no venue_key_env`);
    const apiKey = Object.hasOwn(this.env, name) ? this.env[name]?.trim() : undefined;
    if (!apiKey) throw new InfrastructureError("venue", `${name} is not set`);
    if (/[^!-~]/.test(apiKey)) throw new InfrastructureError("venue", `${name} holds characters that no key has`);
    return apiKey;
  }

  /**
   * The account's wallet address, or null if the request fails, so that a fill is still recorded. It is not cached,
   * because the exchange has replaced accounts before.
   */
  async walletOf(agent: string, signal: AbortSignal): Promise<string | null> {
    const call = { path: "me", apiKey: this.keyOf(agent), atMostOnce: true, timeoutMs: walletTimeoutMs, signal };
    const me = await this.http.read(call, meSchema).catch(() => null);
    return me?.eth_address ?? null;
  }

  /** A failed check for the first account that could not take an order, or null. */
  async firstFailedCheck(signal: AbortSignal): Promise<Check | null> {
    const owners = new Map<string, string>();
    for (const { key: agent } of this.contestants) {
      try {
        const apiKey = this.keyOf(agent);
        const me = await this.http.read({ path: "me", apiKey, signal }, meSchema);
        const owner = owners.get(me.eth_address);
        if (owner)
          return failedAccount(agent, `it is also ${owner}'s`, "Give each contestant the key of its own account.");
        owners.set(me.eth_address, agent);
        const { balance } = await this.http.read({ path: "balance-allowance", apiKey, signal }, balanceSchema);
        if (fromMicros(balance) < minBalanceTokens) {
          return failedAccount(
            agent,
            `it has only ${fromMicros(balance)} tokens`,
            "Top the account up on the exchange.",
          );
        }
      } catch (error) {
        const remedy = `Put a valid key in secrets.env, under the name given by venue_key_env, or set orders = "paper".`;
        return failedAccount(agent, failureOf(error, "venue").detail, remedy);
      }
    }
    return null;
  }
}

function failedAccount(agent: string, what: string, remedy: string): Check {
  return failedCheck("venue", { cause: "venue", detail: `${agent}'s account: ${what}`, resetsAtMs: null }, remedy);
}
