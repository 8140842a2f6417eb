import type { AuditEntry } from "../../contract/records.js";
import type { Clock } from "../base/clock.js";
import type { Log } from "../base/log.js";
import type { Store } from "./store.js";

/** What a function needs in order to change the record. A function that needs more says so in a type of its own. */
export interface EngineContext {
  readonly store: Store;
  readonly clock: Clock;
  readonly log: Log;
  /** One transaction. A commit inside another joins it. */
  commit<T>(work: () => T): T;
  /** For an effect outside the store. It runs once the outermost commit has succeeded, and not at all if that fails. */
  afterCommit(effect: () => void): void;
  audit(actor: AuditEntry["actor"], action: string, subject: string, reason?: string | null): void;
}

/** `onCommit` runs inside each outermost transaction, so its writes and effects go with it. */
export function createContext(
  { store, clock, log }: Pick<EngineContext, "store" | "clock" | "log">,
  onCommit: (context: EngineContext) => void,
): EngineContext {
  /** Null outside a commit. */
  let effects: (() => void)[] | null = null;

  const context: EngineContext = {
    store,
    clock,
    log,
    commit<T>(work: () => T): T {
      const outer = effects;
      const own: (() => void)[] = [];
      let result: T;
      try {
        effects = own;
        result = store.transaction(() => {
          const done = work();
          if (!outer) onCommit(context);
          return done;
        });
      } finally {
        effects = outer;
      }
      for (const effect of own) context.afterCommit(effect);
      return result;
    },
    afterCommit(effect: () => void): void {
      if (effects) effects.push(effect);
      else effect();
    },
    audit(actor, action, subject, reason = null): void {
      store.history.addAudit({ atMs: clock.nowMs(), actor, action, subject, reason });
      context.afterCommit(() => log.info({ actor, reason }, `${action}: ${subject}`));
    },
  };
  return context;
}
