import Database from "better-sqlite3";
import type { Contestant } from "../../../src/contract/contestant.js";
import { type Rules, standardRules } from "../../../src/contract/rules.js";
import { sleep } from "../../../src/engine/base/clock.js";
import type { Config } from "../../../src/engine/config/config.js";
import { defaultSettings, requireTablesOfPlay } from "../../../src/engine/config/load-settings.js";
import { contestantOf } from "../../../src/engine/config/roster.js";
import { assembleEngine } from "../../../src/engine/host/start/assemble-engine.js";
import type { Engine } from "../../../src/engine/host/start/engine.js";
import { buildParts } from "../../../src/engine/host/start/engine-parts.js";
import { readShippedPrompts } from "../../../src/engine/host/start/shipped-prompts.js";
import type { Alert } from "../../../src/engine/play/outbox/destinations.js";
import type { Setup } from "../../../src/engine/play/service-context.js";
import { runJob } from "../../../src/engine/publish/jobs/jobs.js";
import { migrations } from "../../../src/engine/store/migrations.js";
import { Sql } from "../../../src/engine/store/sql.js";
import { type Store, storeOn } from "../../../src/engine/store/store.js";
import type { Authority } from "../../../src/engine/verify/timestamps/request-stamp.js";
import { sha256Of } from "../../../src/record/encoding/sha256.js";
import { silentLog } from "../../support/silent-log.js";
import { Agents } from "./agents.js";
import { Exchange, type Listing } from "./exchange.js";
import { Killed, Life, MortalSql } from "./life.js";
import { Time } from "./time.js";

export const minute = 60_000;
export const hour = 60 * minute;
export const day = 24 * hour;

export interface WorldOptions {
  /** A Monday in Season 1, unless given. */
  start?: string;
  rules?: Partial<Rules>;
  orders?: "paper" | "live";
  keys?: string[];
  seasons?: string[];
  pollMs?: number;
  /** A store that already has its tables. Without one, a new one is made in memory. */
  db?: Database.Database;
}

export function entrant(key: string, model = `${key}-1`): Contestant {
  return contestantOf(key, { cli: "claude", model }, 0);
}

/** The production engine and store, with everything around them simulated. */
export class World {
  readonly time: Time;
  readonly exchange: Exchange;
  readonly agents: Agents;
  readonly db: Database.Database;
  readonly pollMs: number;
  /** For looking, apart from any engine. */
  readonly store: Store;
  readonly disk = { isFull: false };
  readonly outside = {
    isSiteDown: false,
    pushMs: 0,
    arePagersDown: false,
    isAuthorityDown: false,
    /** When each request reached a timestamp authority, by its key. */
    stampRequests: [] as { authority: string; atMs: number }[],
    alerts: [] as Alert[],
    heartbeatsMs: [] as number[],
    published: [] as (string | null)[],
  };
  /** Exceptions that the engine logged and that no simulated fault explains. */
  readonly surprises: unknown[] = [];
  config: Config;
  /** While set, reading the configuration fails with it. */
  configProblem: string | null = null;
  /** While set, the configuration reads as an empty file does. */
  isConfigEmpty = false;
  readSettings = () =>
    this.isConfigEmpty
      ? requireTablesOfPlay(defaultSettings({}))
      : { config: this.config, file: { text: "", tables: ["venue", "contestants"] } };
  /** Stand-ins answer for those that are null, with a reply that holds only the hash of the line. */
  readonly authorities = new Map<string, Authority | null>();
  life = new Life();
  engine!: Engine;
  /** The contestants that the engine would play now. */
  contestantsInForce = () => this.config.contestants;
  prompts = readShippedPrompts();

  constructor({
    start = "2026-10-12T00:00:00Z",
    rules,
    orders = "paper",
    keys = ["ann", "bob"],
    seasons,
    pollMs = 5 * minute,
    db,
  }: WorldOptions = {}) {
    this.time = new Time(Date.parse(start));
    this.exchange = new Exchange(this.time);
    this.agents = new Agents(this.time);
    this.db = db ?? new Database(":memory:").exec(migrations.join(";"));
    this.store = storeOn(new Sql(this.db));
    this.pollMs = pollMs;
    this.config = {
      ...defaultSettings({}).config,
      seasons: seasons ?? ["2026-10-09"],
      venue: { kind: "agentpit", url: "http://127.0.0.1:1", orders },
      contestants: keys.map((key) => entrant(key)),
      rules: { ...standardRules, ...rules },
    };
  }

  get operations() {
    return this.engine.operations;
  }

  /** Lists a Yes/No market that is open now, closes in two days, and is won by Yes an hour later. */
  list(id: string, market: Partial<Listing["market"]> = {}, listing: Partial<Listing> = {}) {
    const closesAtMs = market.closesAtMs ?? this.time.trueMs + 2 * day;
    const names = { conditionId: `0x${id}`, id, slug: id, event: id, category: id, question: `Will ${id} happen?` };
    const trading = { outcomes: ["Yes", "No"], prices: [0.625, 0.375], tokens: ["1", "2"], volume24h: 0, closesAtMs };
    this.exchange.add({
      market: { ...names, ...trading, description: "", tags: [], open: true, hasSellers: true, link: null, ...market },
      opensAtMs: this.time.trueMs,
      resolvesAtMs: closesAtMs + hour,
      end: 0,
      ...listing,
    });
  }

  /** A new engine process, with no scheduler yet. Any earlier one is killed. */
  open(life = new Life()) {
    this.life.isDead = true;
    this.life = life;
    const store = storeOn(new MortalSql(this.db, life, this.disk));
    const readSetup = () => {
      if (this.configProblem) throw new Error(this.configProblem);
      return this.setupFor(life);
    };
    const error = ({ err }: { err?: unknown }) => err && !(err instanceof Killed) && this.surprises.push(err);
    const clock = this.time.clockFor(life);
    const log = { ...silentLog, error };
    const seams = { store, clock, log, shippedPrompts: this.prompts, setup: this.setupFor(life), readSetup };
    const parts = buildParts({
      ...seams,
      runJob: async (job) => runJob(store, job),
      cacheDir: null,
      pollMs: this.pollMs,
      rehearsal: null,
    });
    this.contestantsInForce = () => parts.setup.config.contestants;
    this.engine = assembleEngine(parts);
    return this;
  }

  start(life?: Life) {
    this.open(life)
      .engine.run()
      .catch((error) => error instanceof Killed || this.surprises.push(error));
    return this;
  }

  kill() {
    this.life.isDead = true;
  }

  /** Drops what the world itself has noted, so that the heap shows the engine alone. */
  forgetHistory() {
    const { agents, outside, exchange, time } = this;
    for (const notes of [
      outside.stampRequests,
      agents.started,
      agents.checked,
      agents.turns,
      outside.alerts,
      outside.published,
    ])
      notes.length = 0;
    exchange.booksServed.clear();
    for (const [id, { resolvesAtMs }] of exchange.listings)
      if (resolvesAtMs < time.trueMs - day) exchange.listings.delete(id);
  }

  advance(spanMs: number) {
    return this.time.advance(spanMs);
  }

  /** Lets time pass until the promise settles. */
  async during<T>(work: Promise<T>) {
    let isSettled = false;
    const watched = work.finally(() => {
      isSettled = true;
    });
    watched.catch(() => {});
    for (let seconds = 0; !isSettled && seconds < 7200; seconds += 1) await this.advance(seconds === 0 ? 0 : 1000);
    return watched;
  }

  private setupFor(life: Life): Setup {
    const { outside } = this;
    const { config, file } = this.readSettings();
    const publish = async (signal: AbortSignal) => {
      const lastSealDate = this.store.seals.last()?.date ?? null;
      if (outside.pushMs > 0) await sleep(this.time.clockFor(life), outside.pushMs, signal);
      signal.throwIfAborted();
      if (outside.isSiteDown) throw new Error("git push failed");
      outside.published.push(lastSealDate);
    };
    const alert = async (sent: Alert) => {
      if (outside.arePagersDown) throw new Error("no route to the pager");
      outside.alerts.push(sent);
    };
    const stamp = async (authority: string, text: string, signal: AbortSignal) => {
      outside.stampRequests.push({ authority, atMs: this.time.trueMs });
      if (outside.isAuthorityDown) throw new Error("the authority is down");
      return (
        this.authorities.get(authority)?.(text, signal) ?? {
          reply: Buffer.from(sha256Of(text)),
          timeMs: this.time.trueMs,
        }
      );
    };
    return {
      config,
      file,
      venue: this.exchange.venueFor(life, config.venue.orders),
      runner: this.agents.runnerFor(life),
      destinations: {
        publish: (signal) => life.call(() => publish(signal)),
        alert: (sent) => life.call(() => alert(sent)),
        heartbeat: config.alerts.heartbeat && (async () => void outside.heartbeatsMs.push(this.time.trueMs)),
        authorities: new Map(
          [...this.authorities.keys()].map((key) => [key, (text, signal) => life.call(() => stamp(key, text, signal))]),
        ),
      },
    };
  }
}
