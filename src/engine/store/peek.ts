import { existsSync } from "node:fs";
import { connectToEmpty, connectToRead } from "./connect.js";
import { type Store, storeOn } from "./store.js";

/** The store for reading, or an empty one where the home has none. */
export function peekAtStore(storeFile: string | null): Store {
  return storeOn(storeFile && existsSync(storeFile) ? connectToRead(storeFile) : connectToEmpty());
}

export function withPeekAtStore<Result>(storeFile: string, read: (store: Store) => Result): Result {
  const store = peekAtStore(storeFile);
  try {
    return read(store);
  } finally {
    store.close();
  }
}
