import type { Binding } from "./key-binding.js";
import { keyGroups } from "./keys.js";
import type { KeyHelp } from "./pages/page.js";

/** What the help page lists. */
export function keyHelp(readOnly: boolean): KeyHelp[] {
  return keyGroups
    .filter(({ acts }) => !(acts && readOnly))
    .map(({ title, bindings }) => ({
      title,
      keys: bindings.map((binding) => ({ label: labelOf(binding), help: binding.help })),
    }));
}

export function labelOf({ keys, label }: Binding): string {
  return label ?? keys.join(" ");
}
