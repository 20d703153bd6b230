import { keyStartingWith, type VendorAdapter } from '../adapter.ts';
import { probeNexor } from './probe.ts';
import { nexorTools, nexorWorkflows } from './sources.ts';
import { NEXOR_TOOL } from './tool.ts';
import { parseWorkflowId } from './workflow-id.ts';

const KEY = keyStartingWith('nxr_');

export const nexor: VendorAdapter = {
  kind: NEXOR_TOOL,
  defaultUrl: 'https://api.getnexor.ai/api/public',
  keyPattern: KEY,
  credentialHeader: () => 'x-api-key',
  signIn(offered, { header, forwardToNexor }) {
    const key = offered.get('x-api-key')?.match(KEY)?.[0] ?? offered.get(header)?.match(KEY)?.[0];
    const authorization = forwardToNexor ? offered.get(header) : undefined;
    if (key || authorization) return { ...(key && { 'x-api-key': key }), ...(authorization && { authorization }) };
    const reason = offered.get('x-api-key') ? 'no Nexor key' : offered.getRejectionReason('x-api-key');
    if (reason)
      return `The x-api-key header contains ${reason}, so it was not forwarded. Nexor's keys start with "nxr_".`;
    return `No Nexor credential was sent. Put your key (nxr_…) in the x-api-key header, or have the server pass ${header} on to Nexor with NEXOR_FORWARD_AUTHORIZATION=true.`;
  },
  scope: (workflowIds) =>
    workflowIds
      ? { lists: [...new Set(workflowIds.map(parseWorkflowId))].map(nexorTools), indexes: [] }
      : { lists: [], indexes: [nexorWorkflows] },
  variable: { name: 'NEXOR_API_KEY', holds: 'a Nexor key (nxr_…)' },
  probe: probeNexor,
};
