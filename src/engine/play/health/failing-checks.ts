import type { HomeReader } from "../../store/home-reader.js";
import type { Store } from "../../store/store.js";

const subjectPrefix = "check:";

/** The subject of the incident that is open while the check of the sandbox or of a contestant fails. */
export function checkSubject(name: string): string {
  return subjectPrefix + name;
}

/** `sandbox`, `venue` or contestants' keys. They come from the store, so a failure outlasts a restart. */
export function failingChecks(store: Store): string[] {
  const names = store.incidents
    .openSubjects()
    .filter((subject) => subject.startsWith(subjectPrefix))
    .map((subject) => subject.slice(subjectPrefix.length));
  return store.facts.get("venueFaults")?.includes("check") ? [...names, "venue"] : names;
}

/** A round needs every check. A sweep needs only the sandbox, the venue and one healthy contestant. */
export function checksAllow(play: "round" | "sweep", { store, setup }: HomeReader): boolean {
  const failing = failingChecks(store);
  if (failing.length === 0) return true;
  if (play === "round" || failing.includes("sandbox") || failing.includes("venue")) return false;
  return setup.config.contestants.some(({ key }) => !failing.includes(key));
}
