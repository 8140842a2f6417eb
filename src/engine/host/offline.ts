// What the commands use of the engine that needs no home.
export { differingPages, writePages } from "../publish/export/pages.js";
export type { Progress } from "../verify/source/download.js";
export type { Verification } from "../verify/verification.js";
export { type VerifyOptions, verify } from "../verify/verify.js";
