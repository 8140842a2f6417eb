import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InfrastructureError, messageOf } from "../../../../contract/failure.js";
import { isoOf, minuteMs } from "../../../../contract/units.js";
import { parseObject } from "../../../../text/json.js";
import type { Environment } from "../../../agent-runner.js";
import { lockFolder } from "./folder-lock.js";
import type { Login, SubscriptionLogin } from "./login-format.js";
import { renewalLimitMs, runRenewal } from "./run-renewal.js";

/** A token must outlive a run by this much: the CLIs reject it five minutes early, and a run waits at the gate. */
const marginMs = 6 * minuteMs;
/** Renewal is tried this long before it is needed, because it can happen only while no run uses the login. */
const leadMs = 30 * minuteMs;

interface LoginRequest {
  file: string;
  format: SubscriptionLogin["format"];
  /** The vendor's CLI on the host, and the environment in which the operator would run it. */
  program: string;
  env: Environment;
  allowanceMs: number;
  signal: AbortSignal;
}

export interface BorrowedLogin {
  copy: Login["copy"];
  /** Call this when the run has ended. Until then the login is not renewed, since that could revoke the run's token. */
  release(): void;
}

/**
 * Gives a run a copy of a login whose token outlasts the run. Runs hold a shared lock on the login's folder, and a
 * renewal holds an exclusive one.
 */
export async function borrowLogin(request: LoginRequest): Promise<BorrowedLogin> {
  const { file, allowanceMs, env, signal } = request;
  const notRenewedReason = await renewIfDue(request);
  const release = await lockFolder(dirname(file), { mode: "shared", waitMs: 2 * renewalLimitMs, env, signal });
  if (!release) throw new InfrastructureError("login", `Another process keeps ${dirname(file)} locked.`);
  try {
    const login = readLogin(request);
    if (lasts(login, allowanceMs + marginMs)) return { copy: login.copy, release };
    const expiresAtMs = login.expiresAtMs ?? 0;
    const isLive = expiresAtMs > Date.now();
    const state = isLive ? `expires at ${isoOf(expiresAtMs)}, too soon for a run,` : "has expired,";
    // A CLI that will not renew early does so once the token has expired.
    const detail = `The login in ${file} ${state} and was not renewed: ${notRenewedReason}`;
    throw new InfrastructureError("login", detail, isLive && login.renewal ? expiresAtMs : null);
  } catch (error) {
    release();
    throw error;
  }
}

/** Renews the login if it expires soon. Returns the explanation to give if it still expires too soon afterwards. */
async function renewIfDue(request: LoginRequest): Promise<string> {
  const { file, program, env, allowanceMs, signal } = request;
  const release = await lockFolder(dirname(file), { mode: "exclusive", waitMs: 0, env, signal });
  if (!release) return "it is in use";
  try {
    const login = readLogin(request);
    if (lasts(login, allowanceMs + marginMs + leadMs)) return "it was not due";
    return login.renewal ? await runRenewal(program, login.renewal, env) : "it has no refresh token";
  } finally {
    release();
  }
}

function lasts({ expiresAtMs }: Login, durationMs: number): boolean {
  return expiresAtMs === null || expiresAtMs > Date.now() + durationMs;
}

function readLogin({ file, format }: LoginRequest): Login {
  let text: string;
  try {
    // Reading a named pipe would block the whole engine.
    if (!statSync(file).isFile()) throw new Error(`${file} is not a regular file.`);
    text = readFileSync(file, "utf8");
  } catch (error) {
    throw new InfrastructureError("login", `Cannot read the login: ${messageOf(error)}`);
  }
  // A parser's message would quote the file, tokens and all.
  const login = format.safeParse(parseObject(text.trim())).data;
  if (!login) throw new InfrastructureError("login", `${file} holds no login that Pitboss can read.`);
  return login;
}
