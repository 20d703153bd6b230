import { z } from 'zod';
import { isPlacementField } from '../../catalog/placement.ts';
import { VENDORS } from '../../domain/vendor.ts';
import type { Inventory } from '../inventory.ts';
import { nameOf } from '../tool-name.ts';
import { type Baseline, type BaselineTool, hasMask } from './baseline.ts';
import { hashSchema, headerShape, splitLines, toolShape } from './baseline-format.ts';
import { type Hasher, parseHash } from './hasher.ts';

const toolSchema = z
  .strictObject({ ...toolShape, memberHashes: z.record(z.string(), hashSchema).default({}) })
  .transform(({ contentHash, fingerprint, memberHashes, ...tool }): BaselineTool => {
    const members = Object.entries(memberHashes);
    return {
      ...tool,
      contentHash: parseHash(contentHash, tool),
      ...(fingerprint && { fingerprint: parseHash(fingerprint, tool) }),
      memberHashes: new Map(members.map(([member, hash]) => [member, parseHash(hash, tool)])),
      ...(members.length === 0 && { hiddenHash: null }),
    };
  });

export const version2Schema = z.strictObject({
  formatVersion: z.literal(2),
  ...headerShape,
  unreadableValues: z
    .array(
      z.strictObject({
        vendor: z.enum(VENDORS),
        workflowId: z.string().nullable(),
        rowId: z.string(),
        field: z.string(),
      }),
    )
    .default([]),
  tools: z.array(toolSchema),
}) satisfies z.ZodType<Baseline>;

/** What `audit --update` accepts. Its hashes are the API's own. */
export interface Snapshot extends Pick<Inventory, 'vendors' | 'unreadableValues'> {
  readonly demo: boolean;
  readonly tools: readonly Required<BaselineTool>[];
}

export async function toVersion2(snapshot: Snapshot, hasher: Hasher): Promise<z.input<typeof version2Schema>> {
  const { demo, vendors, unreadableValues, tools } = snapshot;
  return {
    formatVersion: 2,
    ...(demo && { demo }),
    vendors: vendors.toSorted(),
    ...(unreadableValues.length > 0 && { unreadableValues: [...unreadableValues] }),
    tools: await Promise.all(tools.map((tool) => formatTool(tool, hasher))),
  };
}

async function formatTool(tool: Required<BaselineTool>, hasher: Hasher): Promise<z.input<typeof toolSchema>> {
  const { fields, findings, contentHash, fingerprint } = tool;
  const needsFingerprint = Object.keys(fields).some((field) => isPlacementField(field) && hasMask(fields[field]));
  const memberHashes: Record<string, string> = {};
  for (const [member, hash] of tool.memberHashes) memberHashes[member] = await hasher.format(hash, tool);
  return {
    ...nameOf(tool),
    fields: splitLines(fields),
    findings: findings.map(({ rule, field, line }) => ({ rule, field, line })),
    contentHash: await hasher.format(contentHash, tool),
    ...(needsFingerprint && { fingerprint: await hasher.format(fingerprint, tool) }),
    ...(tool.memberHashes.size > 0 && { memberHashes }),
  };
}
