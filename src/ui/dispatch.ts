import { activeBindings, keyGroups } from "./keys.js";
import { dim } from "./layout/line.js";
import type { Session } from "./session.js";
import type { Input } from "./terminal/input.js";

/** Runs the binding for a key, or else adds the input to the text that is being typed. */
export function dispatch(session: Session, input: Input): void {
  session.clearNotice();
  if ("pasted" in input) {
    if (session.isTyping) session.type(input.pasted);
    else session.showNotice(dim("Pasted text is ignored here."));
    return;
  }
  const { key, burst } = input;
  const binding = activeBindings(session).find(({ keys }) => keys.includes(key));
  if (binding?.ignoresBursts && burst) session.showNotice(dim("Keys that arrive together never act. Press it again."));
  else if (binding) binding.run(session, key, burst);
  else if (session.isTyping && [...key].length === 1) session.type(key);
  else if (!session.isTyping && session.options.readOnly && isActionKey(key)) {
    session.showNotice(dim("This console is read-only. To act, open one without --read-only."));
  }
}

/** Whether an input is a key to keep while a page loads. */
export function waitsForPage(session: Session, input: Input): boolean {
  if (session.isTyping || !("key" in input)) return false;
  return keyGroups.some(({ bindings }) => bindings.some((each) => each.waitsForPage && each.keys.includes(input.key)));
}

function isActionKey(key: string): boolean {
  return keyGroups.some(({ acts, bindings }) => acts && bindings.some(({ keys }) => keys.includes(key)));
}
