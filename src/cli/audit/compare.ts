import { toExactJson } from '../../catalog/exact-json.ts';
import { comparableName } from '../../catalog/findings.ts';
import { workflowLabel } from '../../clients/workflow-label.ts';
import type { Finding } from '../inventory.ts';
import { identityOf, nameOf, type ToolName } from '../tool-name.ts';
import { type AcceptedFinding, type BaselineTool, type Fields, getAllFields } from './baseline.ts';
import { type Change, isAnyField, isContentField, listChanges } from './changes.ts';
import type { Hasher } from './hasher.ts';
import { pair } from './pair.ts';

const SECRET_RULE = 'secret-in-definition';

export type ToolFinding = Finding & { readonly tool: ToolName };

export interface Rename {
  readonly id: string;
  readonly before: string;
  readonly after: string;
}

export interface Comparison {
  readonly changes: readonly Change[];
  readonly renamedWorkflows: readonly Rename[];
  /** Those that the baseline does not hold, the most severe first. */
  readonly findings: readonly ToolFinding[];
  readonly acceptedFindings: number;
}

/** One account, then and now. A tool that was deleted and made again under its name is one tool with a new id. */
export async function compareOverTime(
  before: readonly BaselineTool[],
  now: readonly BaselineTool<Finding>[],
  hasher: Hasher,
): Promise<Comparison> {
  const pairing = pair(before, now, [identityOf, ...byName(({ workflow }) => workflow?.id)]);
  const changes = await listChanges(pairing, isAnyField, hasher);
  const changesByTool = new Map(changes.map((change) => [identityOf(change.tool), change]));
  const earlier = new Map(pairing.pairs.map(([old, current]) => [current, old]));
  const findings = now.flatMap((tool) =>
    listNewFindings(earlier.get(tool), tool, changesByTool.get(identityOf(tool))).map((finding) => ({
      tool: nameOf(tool),
      ...finding,
    })),
  );
  const renames = new Map<string, Rename>();
  for (const [{ workflow: old }, { workflow: current }] of pairing.pairs) {
    if (old && current && old.name !== current.name)
      renames.set(old.id, { id: old.id, before: workflowLabel(old), after: workflowLabel(current) });
  }
  return {
    changes,
    renamedWorkflows: [...renames.values()],
    findings: findings.sort((a, b) => Number(b.severity === 'CRITICAL') - Number(a.severity === 'CRITICAL')),
    acceptedFindings: now.reduce((sum, tool) => sum + tool.findings.length, 0) - findings.length,
  };
}

/** Two accounts, whose ids have nothing to do with each other. */
export function compareAccounts(
  a: readonly BaselineTool[],
  b: readonly BaselineTool[],
  hasher: Hasher,
): Promise<Change[]> {
  const keys = byName(({ workflow }) => workflow?.name);
  // People type each account's names by hand, so the rest pair in spite of letter case, spaces and how accents are stored.
  const loosely = ({ vendor, workflow, name }: ToolName): string =>
    JSON.stringify([vendor, comparableName(workflow?.name ?? ''), comparableName(name)]);
  return listChanges(pair(a, b, [...keys, loosely]), isContentField, hasher);
}

/** Of several tools with one name, those with the same content pair first. */
function byName(placeOf: (tool: ToolName) => unknown): ((tool: BaselineTool) => string)[] {
  const name = (tool: BaselineTool): string => JSON.stringify([tool.vendor, placeOf(tool), tool.name]);
  const hashes = ({ contentHash, memberHashes = new Map() }: BaselineTool): string =>
    [contentHash, ...[...memberHashes].filter(([member]) => isContentField(member)).map(([, hash]) => hash)]
      .map(({ value }) => value)
      .join();
  // The hashes of one tool can differ in form, where only one side has gone through scrypt.
  const content = ({ fields }: BaselineTool): string =>
    toExactJson(Object.entries(fields).filter(([field]) => isContentField(field)));
  return [(tool) => name(tool) + hashes(tool), (tool) => name(tool) + content(tool), name];
}

/** A finding was accepted for the text that it points at, wherever that has moved, and a secret for its value. */
function listNewFindings(
  old: BaselineTool | undefined,
  current: BaselineTool<Finding>,
  change: Change | undefined,
): readonly Finding[] {
  if (!old || current.findings.length === 0) return current.findings;
  const after = getAllFields(current);
  // An unchanged field has today's text, which the baseline may have under another mask.
  const before = { ...after };
  for (const { field, before: value, diff } of change?.fields ?? []) if (diff.length > 0) before[field] = value;
  const createKey = (fields: Fields, finding: AcceptedFinding): string =>
    JSON.stringify([finding.rule, finding.field, getFindingText(fields, finding)]);
  const isSwapped = (finding: AcceptedFinding): boolean =>
    change?.concealed === 'changed' && (finding.rule === SECRET_RULE || getFindingText(before, finding) === null);

  const accepted = old.findings
    .filter((finding) => !isSwapped(finding))
    .map((finding) => ({ key: createKey(before, finding) }));
  const found = current.findings.map((finding) => ({ finding, key: createKey(after, finding) }));
  return pair(accepted, found, [({ key }) => key]).added.map(({ finding }) => finding);
}

/** Null for a member that the API never shows. */
function getFindingText(fields: Fields, { field, line }: AcceptedFinding): unknown {
  const value = field.split('.').reduce<unknown>((parent, key) => Object(parent)[key], fields);
  return (typeof value === 'string' && line ? value.split(/\r\n?|\n/, line)[line - 1]?.trim() : value) ?? null;
}
