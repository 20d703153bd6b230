import type { Vendor } from './vendor.ts';

/**
 * What a tool is and does, whether it is stored or about to be created. Tools are shared between requests, so nothing
 * may change one. The optional fields are traits that only some vendors' tools have: shared code asks for a trait,
 * never for a vendor.
 */
export interface Definition {
  readonly vendor: Vendor;
  readonly kind: ToolKind;
  readonly name: string;
  readonly description: string;
  readonly enabled: boolean;
  /** Where a vendor keeps a list for each workflow. An id is then unique only within its workflow. */
  readonly workflowId?: string;
  readonly code?: string | null;
  readonly entryFunctionName?: string | null;
  readonly sectors?: readonly string[];
  readonly environments?: readonly string[];
  readonly publisher?: string | null;
  readonly method?: string | null;
  readonly autoRunOnEntry?: boolean;
  readonly callOnce?: boolean;
  /**
   * The members of the vendor's row that the API never shows: declared, unknown and unreadable ones. Findings,
   * `contentHash` and changes cover them. An unreadable one can have the name of a field.
   */
  readonly hidden?: Readonly<Record<string, unknown>>;
  /** On a copy whose secrets are masked, the tool as the vendor sent it. */
  readonly original?: this;
}

export interface AgentTool extends Definition {
  readonly id: string;
}

/** How one vendor's tools are described to the catalog. Fields go by their names in the API. */
export interface ToolKind {
  /** The GraphQL type. */
  readonly typeName: string;
  /** The fields that hold free text, or lists of it. A dot leads into an object, as in `mcp.url`. */
  readonly textFields: readonly string[];
  /** The one of those that says where calls go. */
  readonly endpointField: string;
  /** The keys of `hidden` that the adapter declares, as opposed to unknown and unreadable members. */
  readonly hiddenFields?: readonly string[];
  endpointOf(tool: Definition): string | null;
  /** All that the vendor says of a tool, with nothing derived. Fingerprints hash this as JSON, so its order is fixed. */
  fieldsOf(tool: AgentTool): Readonly<Record<string, unknown>>;
}

export function endpointOf(tool: Definition): string | null {
  return tool.kind.endpointOf(tool);
}

/** The tool as the vendor sent it, which is what findings come from. */
export function originalOf<T extends Definition>(tool: T): T {
  return tool.original ?? tool;
}

/** What one of a tool's `textFields` holds: a text, a list of texts, or nothing. */
export function valueIn(tool: Definition, field: string): unknown {
  if (!field.includes('.')) return Reflect.get(tool, field);
  return field.split('.').reduce<unknown>((parent, key) => parent && Reflect.get(parent, key), tool);
}

/** The texts in one of a tool's `textFields`. */
export function textsIn(tool: Definition, field: string): readonly string[] {
  const value = valueIn(tool, field);
  if (typeof value === 'string') return [value];
  return Array.isArray(value) ? value.filter((text) => typeof text === 'string') : [];
}

/** An agent that has a list of tools of its own. */
export interface Workflow {
  readonly id: string;
  readonly name: string | null;
}
