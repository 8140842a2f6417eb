// The kinds of value that several tables of pitboss.toml share. Where a secret might be pasted, no message repeats it.
import * as z from "zod";
import { type Endpoint, endpointOf } from "../../contract/endpoint.js";

/** Advice for a value of the wrong type. As a schema's plain message, it would also replace the words of each limit. */
export function ifWrongType(advice: string): { error: z.core.$ZodErrorMap } {
  return { error: ({ code }) => (code === "invalid_type" ? advice : undefined) };
}

export const label = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^\P{Cc}*$/u, "has a control character or a line break");

export const prose = z.string().trim().max(5000);

const argument = z.string().regex(/^[^\0]*$/, "has a NUL character");

export const path = argument.min(1);

export const commandLine = z
  .array(argument, 'must be a list of the program and its arguments, such as ["./deploy.sh", "--quiet"]')
  .refine(([program]) => Boolean(program), "must name a program");

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, "must be a variable's name, such as MY_KEY; the value belongs in secrets.env");

export const exactWebAddress = z
  .url({ protocol: /^https?$/, error: "must be an http or https address", abort: true })
  .refine((address) => !/^\w+:\/\/[^/]*@/.test(address), "may not hold a user name or password");

/** One that paths are added to. */
export const webAddress = exactWebAddress.transform((address) => address.replace(/\/+$/, ""));

const endpointAdvice =
  'must be a host and a port, such as "127.0.0.1:11434" or "[::1]:8080", with no http:// and no path';

/** pasta carries a port of the host's loopback at its usual addresses alone. */
const isUnreachable = ({ host }: Endpoint): boolean => /^(127\.(?!0\.0\.1$)[\d.]+|0\.0\.0\.0|::|::ffff:.*)$/.test(host);

export const endpoint = z.string(endpointAdvice).transform((text, context) => {
  const parsed = endpointOf(text.trim());
  if (parsed && !isUnreachable(parsed)) return parsed;
  context.addIssue(
    parsed ? "names an address that a sandbox cannot be given; for this host, use 127.0.0.1" : endpointAdvice,
  );
  return z.NEVER;
});

/** One of a few words, in any letter case. */
export function keyword<const Words extends readonly string[]>(words: Words): z.ZodType<Words[number]> {
  return z.preprocess((value) => (typeof value === "string" ? value.trim().toLowerCase() : value), z.enum(words));
}
