import { MASK } from '../../catalog/mask.ts';
import type { Vendor } from '../../domain/vendor.ts';
import type { Finding, InventoryTool, Value } from '../inventory.ts';
import { nameOf, type ToolName } from '../tool-name.ts';
import type { ListId, UnreadableValue } from '../unreadable-values.ts';
import type { Hash } from './hasher.ts';

export type AcceptedFinding = Pick<Finding, 'rule' | 'field' | 'line'>;
export type Fields = Readonly<Record<string, Value>>;

/** A tool in the form in which it is compared: masked fields, and hashes of the unmasked tool. */
export interface BaselineTool<Found extends AcceptedFinding = AcceptedFinding> extends ToolName {
  readonly fields: Fields;
  readonly findings: readonly Found[];
  /** Version 1 of the API's hash, so that baselines of any format version can be compared. */
  readonly contentHash: Hash;
  /** A file has it only where a field that `contentHash` leaves out has a masked value. */
  readonly fingerprint?: Hash;
  /** By hidden member. Format version 1 has only `hiddenHash`. */
  readonly memberHashes?: ReadonlyMap<string, Hash>;
  /** Version 1 of the API's hash, or null without hidden members. Format version 2 has only `memberHashes`. */
  readonly hiddenHash?: Hash | null;
}

export interface UnreadableCount extends ListId {
  readonly count: number;
}

export interface Baseline {
  readonly formatVersion: number;
  /** Whether it was made from the sample data. */
  readonly demo: boolean;
  readonly vendors: readonly Vendor[];
  readonly unreadableValues: readonly UnreadableValue[];
  /** Format version 1 only counts the unreadable values of a list that has many. */
  readonly unreadableCounts?: readonly UnreadableCount[];
  readonly tools: readonly BaselineTool[];
}

export function toBaselineTool(tool: InventoryTool): Required<BaselineTool<Finding>> {
  const { contentHash, fingerprint, hiddenHash, concealedFields } = tool.hashes;
  const isGuessable = concealedFields.some((each) => each.isGuessable);
  return {
    ...nameOf(tool),
    fields: tool.fields,
    findings: tool.findings,
    contentHash: { value: contentHash, isGuessable },
    fingerprint: { value: fingerprint, isGuessable },
    hiddenHash: hiddenHash ? { value: hiddenHash, isGuessable } : null,
    memberHashes: new Map(
      concealedFields.flatMap(({ field, hash, isGuessable }) => (hash ? [[field, { value: hash, isGuessable }]] : [])),
    ),
  };
}

export function getAllFields({ id, name, fields }: BaselineTool): Fields {
  return { id, name, ...fields };
}

export function hasMask(value: Fields | Value | undefined): boolean {
  return JSON.stringify(value ?? null).includes(MASK);
}
