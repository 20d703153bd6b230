import { z } from 'zod';
import { parseExactJson } from './exact-numbers.ts';

const utf8 = new TextDecoder();

/** The body decides what a reply is, not its content type. Anything but JSON gives undefined. */
export function parseJson(body: Buffer): unknown {
  try {
    return parseExactJson(utf8.decode(body));
  } catch {
    return undefined;
  }
}

// What both vendors' values may look like. Letter case and quoting change nothing.

export const id = z.union([z.string().min(1), z.int().transform(String)]);
export const text = z.string().nullish();
export const texts = z.array(z.string()).nullish();
export const boolean = z.union([
  z.boolean(),
  z
    .string()
    .trim()
    .pipe(z.stringbool({ truthy: ['true'], falsy: ['false'] })),
]);
export const integer = z.union([z.int32(), z.string().trim().min(1).transform(Number).pipe(z.int32())]);
export const instant = z.iso.datetime({ offset: true });

export function inUtc(date: string): string {
  const alreadyIs = date.length === '2000-01-01T00:00:00.000Z'.length && date.endsWith('Z');
  return alreadyIs ? date : new Date(date).toISOString();
}

/** One of our enum's values, from a vendor's spelling of it: `streamable-http` is STREAMABLE_HTTP. */
export function oneOf<const Value extends string>(values: readonly Value[]): z.ZodType<Value, string> {
  return z
    .string()
    .transform((spelling) => spelling.trim().toUpperCase().replaceAll('-', '_'))
    .pipe(z.enum(values));
}

/** A list whose rows are still to be checked, one by one. */
export const rows = z.custom<unknown[]>(Array.isArray);
