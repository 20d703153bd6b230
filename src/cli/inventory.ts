import { maskText } from '../catalog/mask.ts';
import { perVendor, type Vendor } from '../domain/vendor.ts';
import { type DerivedFragment, type HashesFragment, InventoryDocument } from './generated/operations.ts';
import { executePatiently, gapsIn, withVendors } from './read-vendors.ts';
import type { Session } from './session.ts';
import { byPlaceAndName, type ToolName } from './tool-name.ts';
import { listUnreadableValues, type UnreadableValue } from './unreadable-values.ts';

export type Value = string | number | boolean | null | string[] | Record<string, string | null>;
type Derived = Pick<DerivedFragment, keyof DerivedFragment>;
type Hashes = Pick<HashesFragment, keyof HashesFragment> & { readonly hiddenHash?: string | null };
export type Finding = Derived['findings'][number];

/** A tool with its secrets masked. */
export interface InventoryTool extends ToolName, Omit<Derived, keyof ToolName> {
  /** The vendor's own fields, but for the id and the name. */
  readonly fields: { readonly description: string } & Readonly<Record<string, Value>>;
  /** These are of the unmasked tool, so they must not be printed. */
  readonly hashes: Hashes;
}

export interface Inventory {
  readonly vendors: readonly Vendor[];
  readonly tools: readonly InventoryTool[];
  /** Why tools may be missing. It is empty after a complete read. */
  readonly gaps: readonly string[];
  readonly unreadableValues: readonly UnreadableValue[];
}

/** The hashes of a masked response would not show a swapped secret, so the operation selects `masked` instead. */
export function loadInventory(demo: boolean): Promise<Inventory> {
  return withVendors({ demo, settings: { MASK_SECRETS: false } }, readInventory);
}

/** Every tool of the session's vendors, in an order that does not depend on theirs. */
export async function readInventory(session: Session): Promise<Inventory> {
  const { vendors } = session;
  const variables = { vendors: [...vendors], ...perVendor((vendor) => vendors.includes(vendor)) };
  const result = await executePatiently(session, { query: InventoryDocument, variables });
  const { toolCatalog, tools, nexorWorkflows } = result.data ?? {};
  const inWorkflows = (nexorWorkflows ?? []).flatMap((workflow) => {
    const maskedWorkflow = workflow && { id: workflow.id, name: workflow.name && maskText(workflow.name) };
    return (workflow?.tools ?? []).map((tool) => toInventoryTool(tool, maskedWorkflow));
  });
  const sources = toolCatalog?.sources ?? [];
  return {
    vendors,
    tools: [...(tools ?? []).map((tool) => toInventoryTool(tool, null)), ...inWorkflows].sort(byPlaceAndName),
    gaps: gapsIn(result, sources),
    unreadableValues: listUnreadableValues(sources),
  };
}

function toInventoryTool<Masked extends Derived & { description: string }>(
  { masked, ...hashes }: Hashes & { masked: Masked },
  workflow: ToolName['workflow'],
) {
  const { vendor, id, name, isEnabled, endpoint, hosts, findings, ...fields } = masked;
  return { vendor, workflow, id, name, isEnabled, endpoint, hosts, findings, fields, hashes };
}
