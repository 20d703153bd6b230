import { comparableName, nameTaken } from '../catalog/findings.ts';
import { MASK, masked, maskText } from '../catalog/mask.ts';
import { originalOf } from '../domain/tool.ts';
import type { Tool, ToolDraft } from '../vendors/orkeia/tool.ts';

/**
 * Whether one of `tools` has the name of `draft`. With `masksSecrets`, `tools` must be the masked rows, and a right
 * guess at a masked value gives the same result as a wrong one.
 */
export function isNameListed(draft: ToolDraft, tools: readonly Tool[], masksSecrets: boolean): boolean {
  if (!masksSecrets) return nameTaken(draft, tools).length > 0;
  const name = comparableName(draft.name);
  const maskedNames = [maskText(draft.name), masked(draft).name].map(comparableName);
  return tools.some((tool) => {
    const storedName = comparableName(tool.name);
    if (maskedNames.includes(storedName)) return true;
    // `maskText` cannot mask, in the draft's name, a secret that is only detected in a stored tool's other fields.
    const isPartlyMasked = tool.name.includes(MASK) && tool.name.replaceAll(MASK, '').trim() !== '';
    const isMaskedByContext = isPartlyMasked && maskText(originalOf(tool).name) !== tool.name;
    return isMaskedByContext && matchesAroundMasks(name, storedName);
  });
}

/** Treats each mask in `storedName` as a wildcard. */
function matchesAroundMasks(name: string, storedName: string): boolean {
  const [prefix = '', ...parts] = storedName.split(comparableName(MASK));
  const suffix = parts.pop() ?? '';
  if (!name.startsWith(prefix)) return false;
  let offset = prefix.length;
  for (const part of parts) {
    const index = name.indexOf(part, offset + 1);
    if (index < 0) return false;
    offset = index + part.length;
  }
  return name.slice(offset + 1).endsWith(suffix) && name.length > offset;
}
