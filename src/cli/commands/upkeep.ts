import type { Context } from "../context.js";

export async function retry(_context: Context): Promise<void> {}

export async function acknowledge(_context: Context): Promise<void> {}

export async function log(_context: Context): Promise<void> {}
