import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Tool } from '../vendors/orkeia/tool.ts';

const SAMPLE_SIZE = 8;
/** Exceeds the lifetime of a name claim, with a margin for clock skew and for a list that lags a create. */
const MIN_TOOL_AGE_MS = 30 * 60 * 1000;

/** No response of Orkeia's names the account behind a credential, so an account is identified by its oldest tools. */
export const accountSample = z.object({
  toolHashes: z.array(z.string()),
  /** Whether a tool is so old that every recent read of this account's list has it. */
  hasOldTool: z.boolean(),
});

export type AccountSample = z.output<typeof accountSample>;

export function sampleAccount(tools: readonly Tool[]): AccountSample {
  const oldest = tools
    .map(({ createdAt, id }) => ({ createdAt, sortKey: `${createdAt ?? 'undated'} ${id}` }))
    .sort((a, b) => (a.sortKey < b.sortKey ? -1 : 1))
    .slice(0, SAMPLE_SIZE);
  return {
    toolHashes: oldest.map(({ sortKey }) => hash('sha256', sortKey, 'base64url').slice(0, 12)),
    hasOldTool: Date.parse(oldest[0]?.createdAt ?? '') < Date.now() - MIN_TOOL_AGE_MS,
  };
}

export type AccountRelation = 'same' | 'different' | 'undetermined';

export function compareAccounts(own: AccountSample, other: AccountSample | undefined): AccountRelation {
  if (!other) return 'undetermined';
  if (own.toolHashes.some((toolHash) => other.toolHashes.includes(toolHash))) return 'same';
  // Two reads of one account have no tool in common only if one of them came before its first tool.
  const haveTools = own.toolHashes.length > 0 && other.toolHashes.length > 0;
  return haveTools || own.hasOldTool || other.hasOldTool ? 'different' : 'undetermined';
}
