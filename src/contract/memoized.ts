/** Computes a function once for each argument. */
export function memoized<Result, Argument = void>(
  compute: (argument: Argument) => Result,
): (argument: Argument) => Result {
  const results = new Map<Argument, Result>();
  return (argument) => {
    if (!results.has(argument)) results.set(argument, compute(argument));
    return results.get(argument) as Result;
  };
}

/** Keeps one result for each owner, and computes it again when the key differs from the last. */
export function latestResults<Result>(): (owner: object, key: string, compute: () => Result) => Result {
  const latest = new WeakMap<object, { key: string; result: Result }>();
  return (owner, key, compute) => {
    const last = latest.get(owner);
    if (last?.key === key) return last.result;
    const result = compute();
    latest.set(owner, { key, result });
    return result;
  };
}
