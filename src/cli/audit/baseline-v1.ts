import { z } from 'zod';
import { fingerprintOf } from '../../catalog/fingerprint.ts';
import { masked, maskText } from '../../catalog/mask.ts';
import type { Vendor } from '../../domain/vendor.ts';
import { ADAPTERS } from '../../vendors/registry.ts';
import type { UnreadableValue } from '../unreadable-values.ts';
import { type Baseline, type BaselineTool, hasMask, type UnreadableCount } from './baseline.ts';
import { hashSchema, headerShape, toolShape } from './baseline-format.ts';
import { parseHash } from './hasher.ts';

// Version 1 stores each unreadable value as a sentence. These patterns are part of that format, not of today's messages.

/** For example `Orkeia's list: ` or `Nexor's workflow 7c1e5a52-…: `. */
const LIST = String.raw`(?<vendor>Orkeia|Nexor)'s (?:list|workflow (?<workflowId>[\da-f-]{36})): `;
/** For example `TOOL_1: A tool from Orkeia has an unreadable value in createdAt, which was left out.` */
const ONE_VALUE = String.raw`(?<rowId>.+): A \w+ from \w+ has an unreadable value in (?<field>[\w.]+), which was left out\.`;
/** For example `20 unreadable values were left out. And 10 more.` */
const MANY_VALUES = String.raw`(?<shownCount>\d+) unreadable values were left out\. And (?<otherCount>\d+) more\.`;
const SENTENCE = new RegExp(`^${LIST}(?:${ONE_VALUE}|${MANY_VALUES})$`, 's');

const toolSchema = z.strictObject({ ...toolShape, hiddenHash: hashSchema.optional() });

export const version1Schema: z.ZodType<Baseline> = z
  .strictObject({
    formatVersion: z.literal(1),
    ...headerShape,
    unreadableValues: z.array(z.string().regex(SENTENCE).transform(parseSentence)).default([]),
    tools: z.array(toolSchema.transform(migrateTool)),
  })
  .transform(({ unreadableValues: entries, ...baseline }) => ({
    ...baseline,
    unreadableValues: entries.filter((entry) => 'field' in entry),
    unreadableCounts: entries.filter((entry) => 'count' in entry),
  }));

export function describeVersion1(path: string): string {
  return `${path} has format version 1, which does not cover a row's unknown and unreadable members, or the last digits of long numbers. "toolgraph audit --update" migrates it.`;
}

function parseSentence(sentence: string): UnreadableValue | UnreadableCount {
  const groups: Partial<Record<string, string>> = SENTENCE.exec(sentence)?.groups ?? {};
  const { workflowId = null, rowId, field, shownCount, otherCount } = groups;
  const vendor: Vendor = groups.vendor === 'Orkeia' ? 'ORKEIA' : 'NEXOR';
  return rowId && field
    ? { vendor, workflowId, rowId, field }
    : { vendor, workflowId, count: Number(shownCount) + Number(otherCount) };
}

/** Version 1 was written with a narrower mask. Today's is applied, so that no report prints what it would hide. */
function migrateTool({ contentHash, fingerprint, hiddenHash, ...tool }: z.output<typeof toolSchema>): BaselineTool {
  const { vendor, workflow, id, name, fields } = tool;
  const stored = { description: '', enabled: true, ...fields, vendor, kind: ADAPTERS[vendor].kind, id, name };
  const maskedTool = masked(stored);
  const maskedFields = Object.fromEntries(Object.keys(fields).map((field) => [field, Reflect.get(maskedTool, field)]));
  // `contentHash` leaves out `environments`, so a value that is masked there for the first time needs a fingerprint.
  const needsFingerprint = hasMask(maskedFields.environments) && !hasMask({ name, ...fields });
  const toolFingerprint = needsFingerprint ? fingerprintOf(stored) : fingerprint;
  return {
    ...tool,
    workflow: workflow && { id: workflow.id, name: workflow.name && maskText(workflow.name) },
    name: maskedTool.name,
    fields: maskedFields,
    contentHash: parseHash(contentHash, tool),
    ...(toolFingerprint && { fingerprint: parseHash(toolFingerprint, tool) }),
    hiddenHash: hiddenHash ? parseHash(hiddenHash, tool) : null,
  };
}
