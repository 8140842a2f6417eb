/** Keeps the result of a dynamic import. Node looks for the file at each `import()`, even of a module that it has loaded. */
export function importOnce<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loading: Promise<Module> | undefined;
  return () => (loading ??= load());
}
