import type { Check } from "../../../contract/agent.js";
import { failedCheck, passedCheck } from "../../../contract/agent.js";
import { failureOf } from "../../../contract/failure.js";
import { HomeBusy } from "../../store/lock.js";

export async function trying(name: string, success: string, remedy: string, work: () => unknown): Promise<Check> {
  try {
    await work();
    return passedCheck(name, success);
  } catch (error) {
    return failedCheck(name, failureOf(error, "engine"), remedy);
  }
}

/** The check of the store says what is wrong with one that cannot be read. */
export function ifReadable<Value>(otherwise: Value, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    if (error instanceof HomeBusy) throw error;
    return otherwise;
  }
}
