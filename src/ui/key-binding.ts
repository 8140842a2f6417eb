import type { Session } from "./session.js";

/** When the bottom line is short of room, it drops spare hints first and vital ones last. */
export const hintWorths = ["spare", "useful", "vital", "fixed"] as const;

/** A key and a word for the bottom line. It is useful unless it says otherwise. */
export type Hint = [key: string, word: string, worth?: (typeof hintWorths)[number]];

export interface Binding {
  keys: string[];
  /** How the keys are written, where listing them all would be long. */
  label?: string;
  help: string;
  /** Returns false to show no hint now. */
  hint?: (session: Session) => Hint | false;
  /** When the binding applies. The default is always. */
  when?: (session: Session) => boolean;
  /** The binding ignores a key that came in a burst, which may be a paste. Set for every action. */
  ignoresBursts?: boolean;
  /** Pressed while a page loads, the key is kept for that page. Only for a key that moves or opens. */
  waitsForPage?: boolean;
  run: (session: Session, key: string, cameInBurst: boolean) => void;
}

export interface KeyGroup {
  title: string;
  /** The group applies only while a dialog or a search has the keyboard. */
  typing?: boolean;
  /** The group's keys change the benchmark, so a read-only console leaves them out. */
  acts?: boolean;
  bindings: Binding[];
}
