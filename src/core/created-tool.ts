import { type Finding, findingsOf, NAME_TAKEN } from '../catalog/findings.ts';
import { keepFailure } from '../domain/failure.ts';
import { allTools, findTool } from '../vendors/orkeia/look-ups.ts';
import type { Tool } from '../vendors/orkeia/tool.ts';
import type { CreateContext, Creation } from './create.ts';
import { isNameListed } from './listed-names.ts';
import type { Loaders } from './loaders.ts';
import { NameCheck } from './name-check.ts';
import { NameClaim } from './name-claim.ts';

/** Adds the date that Orkeia gave a new tool. A failure here never costs the caller the id. */
export async function readBack(tool: Tool, loaders: Loaders): Promise<Tool> {
  const stored = await findTool(loaders, tool.id).catch(keepFailure);
  if (stored && 'createdAt' in stored) return { ...tool, createdAt: stored.createdAt };
  const message = `The tool was created, but its createdAt could not be read back (${stored?.code ?? 'not listed yet'}).`;
  loaders.warn({ vendor: 'ORKEIA', message, id: tool.id });
  return tool;
}

/** Advice on a submitted tool. */
export async function adviseOn(
  { draft, tool, isWellFormed, nameConflict }: Creation,
  { loaders, services }: CreateContext,
): Promise<readonly Finding[]> {
  if (!isWellFormed) return findingsOf(draft);
  if (nameConflict) return [...findingsOf(draft), nameConflict];
  try {
    const others = (await allTools(loaders)).filter(({ id }) => id !== tool?.id);
    const { request } = loaders;
    const isListed = isNameListed(draft, others, request.masksSecrets);
    // A create that succeeded would find its own claim.
    if (tool) return findingsOf(draft).concat(isListed ? NAME_TAKEN : []);
    const claim = new NameClaim(services.store, draft.name, request.clientOf(draft.vendor).credential.id);
    const conflict = await new NameCheck({ draft, claim, request }, others, isListed).findConflict();
    return findingsOf(draft).concat(conflict ?? []);
  } catch (error) {
    loaders.warn({
      vendor: 'ORKEIA',
      message: `Whether the name is taken could not be checked (${keepFailure(error).code}).`,
    });
    return findingsOf(draft);
  }
}
