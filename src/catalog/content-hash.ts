import { configure } from 'safe-stable-stringify';
import { Failure } from '../domain/failure.ts';
import type { AgentTool } from '../domain/tool.ts';
import { digest } from './digest.ts';
import { toExactJson } from './exact-json.ts';
import { type PerTool, perTool } from './per-tool.ts';
import { isPlacementField } from './placement.ts';

// Users store these hashes, so the input of each version is fixed. A masked copy is hashed as it is, never through its
// `original`: otherwise a reader could confirm a guess at a masked value.

export const HASH_VERSION = 2;

interface HashFunctions {
  /** Equal for copies of one tool in other workflows and accounts. */
  readonly contentHash: PerTool<string>;
  /** Covers only the hidden members. Null for a tool that has none. */
  readonly hiddenHash: PerTool<string | null>;
}

/** JSON with sorted keys, cut at a depth of 500. */
export const canonicalJson: (value: unknown) => string | undefined = configure({ maximumDepth: 500 });

const HASH_FUNCTIONS = new Map([
  [1, createHashFunctions(serializeDeclaredMembers)],
  [2, createHashFunctions(serializeContentMembers)],
]);

export function getHashFunctions(version: number): HashFunctions {
  const functions = HASH_FUNCTIONS.get(version);
  if (functions) return functions;
  throw new Failure('BAD_USER_INPUT', `\`version\` must be from 1 to ${HASH_VERSION}, not ${version}.`);
}

function createHashFunctions(serializeHidden: (tool: AgentTool) => string | undefined): HashFunctions {
  return {
    contentHash: perTool((tool) => {
      const fields = Object.entries(tool.kind.fieldsOf(tool)).filter(([field]) => !isPlacementField(field));
      return digest([fields, serializeHidden(tool)]);
    }),
    hiddenHash: perTool((tool) => {
      const json = serializeHidden(tool);
      return json === '{}' ? null : digest(json);
    }),
  };
}

function serializeContentMembers({ hidden = {} }: AgentTool): string {
  return toExactJson(Object.fromEntries(Object.entries(hidden).filter(([name]) => !isPlacementField(name))));
}

/** Version 1 covers only the members that the adapter declares, with each number rounded to a double. */
function serializeDeclaredMembers({ hidden = {}, kind }: AgentTool): string | undefined {
  const declared = Object.entries(hidden).filter(([name]) => kind.hiddenFields?.includes(name));
  return canonicalJson(JSON.parse(toExactJson(Object.fromEntries(declared))));
}
