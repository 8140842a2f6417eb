import type { Context } from "../context.js";

export async function search(_context: Context): Promise<void> {}

export async function sources(_context: Context): Promise<void> {}
