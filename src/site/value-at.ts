/** A value of a JSON object by a key that the export chose, which may be `constructor` or the like. */
export function valueAt<Value>(object: Record<string, Value> | undefined, key: string): Value | null {
  return object && Object.hasOwn(object, key) ? (object[key] as Value) : null;
}
