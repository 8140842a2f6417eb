import { activeBindings } from "./keys.js";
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
}
