import type { ReactElement } from "react";

/** Text to paste, which one click selects whole. */
export function Command({ children }: { children: string }): ReactElement {
  return <pre className="command">{children}</pre>;
}
