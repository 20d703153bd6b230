import { z } from 'zod';
import { VENDORS } from '../../domain/vendor.ts';
import type { Value } from '../inventory.ts';
import type { Fields } from './baseline.ts';

// What the format versions have in common.

/** These are stored as lists of lines, so that git shows which line changed. */
const MULTILINE_FIELDS = new Set(['description', 'code']);

const valueSchema = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  z.array(z.string()),
  z.record(z.string(), z.string().nullable()),
]);

export const hashSchema = z.string().regex(/^(scrypt:)?[\da-f]{32}$/);

export const toolShape = {
  vendor: z.enum(VENDORS),
  workflow: z.strictObject({ id: z.string(), name: z.string().nullable() }).nullable(),
  id: z.string(),
  name: z.string(),
  fields: z.record(z.string(), valueSchema).transform(joinLines),
  findings: z.array(z.strictObject({ rule: z.string(), field: z.string(), line: z.int().positive().nullable() })),
  contentHash: hashSchema,
  fingerprint: hashSchema.optional(),
};

export const headerShape = { demo: z.boolean().default(false), vendors: z.array(z.enum(VENDORS)).min(1) };

/** A carriage return stays in its line, where JSON escapes it, so no checkout can add or remove one. */
export function splitLines(fields: Fields): Record<string, Value> {
  return mapMultilineFields(fields, (text) => (typeof text === 'string' ? text.split('\n') : text));
}

function joinLines(fields: Fields): Record<string, Value> {
  return mapMultilineFields(fields, (lines) => (Array.isArray(lines) ? lines.join('\n') : lines));
}

function mapMultilineFields(fields: Fields, map: (value: Value) => Value): Record<string, Value> {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [name, MULTILINE_FIELDS.has(name) ? map(value) : value]),
  );
}
