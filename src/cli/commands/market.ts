import type { Context } from "../context.js";

export async function market(_context: Context, _market: string): Promise<void> {}
