import { LRUCache } from 'lru-cache';
import type { AgentTool } from '../domain/tool.ts';
import { CACHE_BYTES } from '../limits/budgets.ts';
import { estimateHeapBytes } from '../limits/heap-size.ts';
import { inSlices, sliceIsOver, type Work } from './slices.ts';

/** Stands for all tools that are equal, as the key of a WeakMap. It is empty, so it keeps none of them alive. */
export type ToolKey = object;

/** An entry also retains what is derived from its tool, such as a masked copy and search terms. */
const ENTRY_SIZE = { overheadBytes: 256, toolCopies: 2 };
/** Comparing recurses, so a tool with JSON nested deeper than this is never taken for another. */
const MAX_DEPTH = 64;

const keys = new WeakMap<AgentTool, ToolKey>();
const lastSeen = new LRUCache<string, { tool: AgentTool; key: ToolKey }>({
  maxSize: CACHE_BYTES.tools,
  sizeCalculation: ({ tool }) => ENTRY_SIZE.overheadBytes + ENTRY_SIZE.toolCopies * estimateHeapBytes(tool),
});

/**
 * A reply in which one tool changed is parsed afresh, so all of its tools are new objects. This recognises those that
 * did not change. The id only finds the candidate: every field must be equal, so two accounts never get each other's.
 */
export function keyOf(tool: AgentTool): ToolKey {
  const known = recognise(tool);
  if (known) return known;
  const key = {};
  lastSeen.set(idOf(tool), { tool, key });
  keys.set(tool, key);
  return key;
}

function recognise(tool: AgentTool): ToolKey | undefined {
  const known = keys.get(tool);
  if (known) return known;
  const seen = lastSeen.get(idOf(tool));
  if (!seen || !areEqual(seen.tool, tool, MAX_DEPTH)) return undefined;
  keys.set(tool, seen.key);
  return seen.key;
}

/** A masked copy has its own entry, or it and its original would keep replacing each other. */
function idOf(tool: AgentTool): string {
  return `${'original' in tool}/${tool.vendor}/${tool.workflowId}/${tool.id}`;
}

export interface PerTool<Value> {
  (tool: AgentTool): Value;
  /** For a resolver, which may be called for thousands of tools in one turn. A known value comes with no promise. */
  inSlices(tool: AgentTool): Value | Promise<Value>;
}

/** As `memoize`, but works out a value once for all equal tools. */
export function perTool<Value>(derive: (tool: AgentTool) => Value): PerTool<Value> {
  const known = new WeakMap<ToolKey, Value>();
  function get(tool: AgentTool): Value {
    const key = keyOf(tool);
    let value = known.get(key);
    if (value === undefined) {
      value = derive(tool);
      known.set(key, value);
    }
    return value;
  }
  function* getInTurn(tool: AgentTool): Work<Value> {
    if (sliceIsOver()) yield;
    return get(tool);
  }
  function getInSlices(tool: AgentTool): Value | Promise<Value> {
    const key = recognise(tool);
    return (key && known.get(key)) ?? inSlices(getInTurn(tool));
  }
  return Object.assign(get, { inSlices: getInSlices });
}

/** For JSON data, and several times faster on it than `util.isDeepStrictEqual`. The order of members counts. */
function areEqual(a: unknown, b: unknown, depth: number): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || depth === 0) return false;
  if (Array.isArray(a) || Array.isArray(b)) {
    if (!Array.isArray(a) || !Array.isArray(b)) return false;
    return a.length === b.length && a.every((item, index) => areEqual(item, b[index], depth - 1));
  }
  // A `JSON.rawJSON` number has no prototype, and differs from an ordinary object with a `rawJSON` member.
  if (a instanceof Object !== b instanceof Object) return false;
  const names = Object.keys(b);
  let index = 0;
  for (const name in a) if (name !== names[index++] || !areEqual(a[name], b[name], depth - 1)) return false;
  return index === names.length;
}

function isObject(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null;
}
