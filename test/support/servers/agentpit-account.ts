import { randomBytes } from "node:crypto";
import { decimal, type ExchangeMarket, pricesOf, sidesOf } from "./exchange-market.js";
import type { Answer } from "./loopback-server.js";

interface OrderBody {
  token_id: string;
  side: string;
  price: string;
  size: string;
  order_type: string;
  client_order_id: string;
}

interface Trade {
  token: string;
  sharesMicros: number;
  costMicros: number;
  status: "MATCHED" | "FAILED";
  atSeconds: number;
  transaction: string;
  redeemed: boolean;
}

export function refusal(status: number, detail: string): Answer {
  return { status, json: { detail } };
}

export const outOfGas = refusal(503, "the platform's gas wallet is running low; try again later");

/** One account on the Agentpit test server. */
export class AgentpitAccount {
  address = `0x${randomBytes(20).toString("hex")}`;
  balanceMicros = 100_000e6;
  readonly trades: Trade[] = [];
  /** What each used idempotency key answers. */
  readonly keys = new Map<string, Answer>();
  /** How many of the next orders fail on chain. */
  settlementFailures = 0;

  get fills() {
    return this.trades.filter(({ status }) => status === "MATCHED");
  }

  order(markets: ExchangeMarket[], body: unknown): Answer {
    const { token_id: token, side, price, size, order_type, client_order_id: key } = body as OrderBody;
    const [limitMicros, wantedMicros] = [Math.round(Number(price) * 1000) * 1000, Math.round(Number(size) * 1e6)];
    if (side !== "BUY" || order_type !== "FAK" || !(limitMicros > 0 && limitMicros < 1e6 && wantedMicros > 0)) {
      return { status: 422, json: { detail: [{ loc: ["body"], msg: "invalid order", type: "value_error" }] } };
    }
    const earlier = this.keys.get(key);
    if (earlier) return earlier;
    const market = markets.find(({ tokens }) => tokens.includes(token));
    if (!market) return refusal(400, `unknown token_id '${token}'`);
    const neededMicros = Math.ceil((limitMicros / 1e6) * wantedMicros);
    if (neededMicros > this.balanceMicros)
      return refusal(400, `need ${neededMicros} apUSD, have ${this.balanceMicros}`);
    if (market.state !== "open") return refusal(400, `'market' is ${market.state}, so it cannot be traded.`);
    if (neededMicros < 1e6) return refusal(400, "order is too small");

    let [sharesMicros, costPicos] = [0, 0n];
    for (const [level, shares] of sidesOf(market, token).asks) {
      const levelMicros = Math.round(level * 1e6);
      const taken = levelMicros <= limitMicros ? Math.min(Math.round(shares * 1e6), wantedMicros - sharesMicros) : 0;
      sharesMicros += taken;
      costPicos += BigInt(taken) * BigInt(levelMicros);
    }
    if (sharesMicros === 0) return refusal(400, "no orders found to match with FAK order.");
    return this.settle(key, token, sharesMicros, Number(costPicos / 1_000_000n));
  }

  listTrades(query: URLSearchParams): Answer {
    const data = this.trades
      .filter(({ token, atSeconds }) => token === query.get("asset_id") && atSeconds > Number(query.get("after")))
      .map((trade) => ({
        asset_id: trade.token,
        side: "BUY",
        size: decimal(trade.sharesMicros / 1e6),
        price: decimal(trade.costMicros / trade.sharesMicros),
        status: trade.status,
        match_time: String(trade.atSeconds),
        transaction_hash: trade.transaction,
      }));
    return { json: { limit: 100, count: data.length, next_cursor: "LTE=", data: data.reverse() } };
  }

  redeem(market: ExchangeMarket | undefined): Answer {
    if (!market) return refusal(404, "Market not found");
    if (market.state !== "resolved") return refusal(400, "market not resolved yet");
    let amountMicros = 0;
    for (const trade of this.fills.filter(({ token, redeemed }) => market.tokens.includes(token) && !redeemed)) {
      amountMicros += Math.floor(trade.sharesMicros * (pricesOf(market)[market.tokens.indexOf(trade.token)] ?? 0));
      trade.redeemed = true;
    }
    if (amountMicros === 0) return refusal(400, "nothing to claim");
    this.balanceMicros += amountMicros;
    return { json: { market_id: market.id, collateral_amount: amountMicros, new_usdc_balance: this.balanceMicros } };
  }

  private settle(key: string, token: string, sharesMicros: number, costMicros: number): Answer {
    const fails = this.settlementFailures > 0;
    const transaction = fails ? "" : `0x${randomBytes(32).toString("hex")}`;
    const atSeconds = Math.floor(Date.now() / 1000);
    const status = fails ? "FAILED" : "MATCHED";
    this.trades.push({ token, sharesMicros, costMicros, status, atSeconds, transaction, redeemed: false });
    const json = {
      success: !fails,
      errorMsg: "",
      status: "matched",
      transactionsHashes: fails ? [] : [transaction],
      takingAmount: fails ? "" : decimal(sharesMicros / 1e6),
      makingAmount: fails ? "" : decimal(costMicros / 1e6),
    };
    this.keys.set(key, { json });
    if (fails) this.settlementFailures -= 1;
    else this.balanceMicros -= costMicros;
    return { json: { ...json, errorMsg: fails ? "settlement failed: execution reverted" : "" } };
  }
}
