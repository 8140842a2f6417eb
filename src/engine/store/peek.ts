import { existsSync } from "node:fs";
import type { Home } from "../base/home.js";
import { connectToEmpty, connectToRead } from "./connect.js";
import { storeLossOf } from "./lost-store.js";
import { type Store, storeOn } from "./store.js";

/** The store for reading, or an empty one where the home has none. */
export function peekAtStore(storeFile: string | null): Store {
  return storeOn(storeFile && existsSync(storeFile) ? connectToRead(storeFile) : connectToEmpty());
}

/** A lost store reads as an empty one, because opening it would make SQLite delete its write-ahead log. */
export function withPeekAtStore<Result>(home: Home, read: (store: Store) => Result): Result {
  const store = peekAtStore(storeLossOf(home) ? null : home.storeFile);
  try {
    return read(store);
  } finally {
    store.close();
  }
}
