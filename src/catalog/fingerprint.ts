import { memoize } from '../domain/memoize.ts';
import type { AgentTool } from '../domain/tool.ts';
import { digest } from './digest.ts';

/** The same on every replica. It changes when, and only when, one of the vendor's fields does, as this copy shows it. */
export const fingerprintOf = memoize((tool: AgentTool): string => digest(tool.kind.fieldsOf(tool)));
