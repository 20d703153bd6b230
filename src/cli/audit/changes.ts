import { toExactJson } from '../../catalog/exact-json.ts';
import { isPlacementField } from '../../catalog/placement.ts';
import type { Value } from '../inventory.ts';
import { byPlaceAndName, nameOf, type ToolName } from '../tool-name.ts';
import { type BaselineTool, type Fields, getAllFields, hasMask } from './baseline.ts';
import type { Hasher } from './hasher.ts';
import { lineDiff } from './line-diff.ts';
import type { Pairing } from './pair.ts';

/** A hidden member has null for both values, and an empty diff. */
export interface FieldChange {
  readonly field: string;
  readonly before: Value;
  readonly after: Value;
  /** The lines of a unified diff. */
  readonly diff: readonly string[];
}

export interface Change {
  readonly kind: 'added' | 'removed' | 'changed';
  readonly tool: ToolName;
  readonly fields: readonly FieldChange[];
  /** Whether a masked or hidden value changed. A masked one has no hash of its own, so a visible edit leaves that open. */
  readonly concealed: 'changed' | 'unknown' | null;
}

/** Which fields and members count in a comparison. */
export type FieldFilter = (field: string) => boolean;

export const isAnyField: FieldFilter = () => true;
export const isContentField: FieldFilter = (field) => !isPlacementField(field);

export async function listChanges(
  { pairs, added, removed }: Pairing<BaselineTool, BaselineTool>,
  isCompared: FieldFilter,
  hasher: Hasher,
): Promise<Change[]> {
  const createChange = (kind: Change['kind'], tool: BaselineTool, before: Fields, after: Fields): Change => ({
    kind,
    tool: nameOf(tool),
    fields: listFieldChanges(before, after, isCompared),
    concealed: null,
  });
  const changed = await Promise.all(pairs.map(([old, current]) => compareTools(old, current, isCompared, hasher)));
  const changes = [
    ...changed.filter(({ fields, concealed }) => fields.length > 0 || concealed),
    ...added.map((tool) => createChange('added', tool, {}, tool.fields)),
    ...removed.map((tool) => createChange('removed', tool, tool.fields, {})),
  ];
  return changes.sort((a, b) => byPlaceAndName(a.tool, b.tool));
}

/** An equal hash overrules the masked text, which can differ only because another release's mask was applied to it. */
async function compareTools(
  old: BaselineTool,
  current: BaselineTool,
  isCompared: FieldFilter,
  hasher: Hasher,
): Promise<Change> {
  const isSameContent = await hasher.isEqual(old.contentHash, current.contentHash);
  const isSameFingerprint =
    isCompared('environments') && old.fingerprint && current.fingerprint
      ? await hasher.isEqual(old.fingerprint, current.fingerprint)
      : undefined;
  const hidden = await compareHiddenMembers(old, current, isCompared, hasher);

  const [before, after] = [getAllFields(old), getAllFields(current)];
  const mayDiffer: FieldFilter = (field) => !isSameFingerprint && (!isSameContent || isPlacementField(field));
  const shown = listFieldChanges(before, after, (field) => isCompared(field) && mayDiffer(field));
  const members = hidden.changedMembers
    .filter((member) => !shown.some(({ field }) => field === member))
    .map((field) => ({ field, before: null, after: null, diff: [] }));

  // A hash that differs with no visible edit to explain it shows an edit to a masked value.
  const hasMaskedEdit =
    (isSameContent === false && !shown.some(({ field }) => isContentField(field))) ||
    (isSameFingerprint === false && shown.length === 0);
  const mayHaveMaskedEdit = (!isSameContent || isSameFingerprint === false) && hasMask(before) && hasMask(after);
  const isChanged = hidden.isSame === false || hasMaskedEdit;
  const isUnknown = mayHaveMaskedEdit || (hidden.isSame === undefined && !isSameContent);
  return {
    kind: 'changed',
    tool: nameOf(current),
    fields: [...shown, ...members],
    concealed: isChanged ? 'changed' : isUnknown ? 'unknown' : null,
  };
}

/** `isSame` is undefined where the hashes cannot be compared. */
async function compareHiddenMembers(
  old: BaselineTool,
  current: BaselineTool,
  isCompared: FieldFilter,
  hasher: Hasher,
): Promise<{ isSame: boolean | undefined; changedMembers: string[] }> {
  const [before, after] = [old.memberHashes, current.memberHashes];
  if (!before || !after) {
    const [oldHash, currentHash] = [old.hiddenHash, current.hiddenHash];
    const isComparable = oldHash !== undefined && currentHash !== undefined;
    return { isSame: isComparable ? await hasher.isEqual(oldHash, currentHash) : undefined, changedMembers: [] };
  }
  const members = [...new Set([...before.keys(), ...after.keys()])].filter(isCompared);
  const results = await Promise.all(
    members.map((member) => hasher.isEqual(before.get(member) ?? null, after.get(member) ?? null)),
  );
  const changedMembers = members.filter((_, index) => results[index] === false);
  return { isSame: changedMembers.length === 0 && (results.includes(undefined) ? undefined : true), changedMembers };
}

function listFieldChanges(old: Fields, current: Fields, isCompared: FieldFilter): FieldChange[] {
  return Object.keys({ ...current, ...old })
    .filter((field) => isCompared(field) && toExactJson(old[field]) !== toExactJson(current[field]))
    .map((field) => {
      const [before, after] = [old[field] ?? null, current[field] ?? null];
      return { field, before, after, diff: lineDiff(before, after) };
    });
}
