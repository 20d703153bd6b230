import { z } from 'zod';
import { CANCELLED, Failure, isFailure } from '../../domain/failure.ts';
import { LimitFailure } from '../../limits/limits.ts';
import { assertSinglePage } from '../pagination.ts';
import type { Source, WorkflowIndex } from '../source.ts';
import * as wire from '../wire.ts';
import { unwrap } from './envelope.ts';
import { readWorkflowTools } from './rows.ts';
import type { WorkflowTool } from './tool.ts';
import { readWorkflows } from './workflows.ts';

const toolList = z.compile(z.looseObject({ tools: wire.rows }));

/** The id must be a canonical UUID. */
export function nexorTools(workflowId: string): Source<WorkflowTool> {
  const path = `/workflows/${workflowId}/tools`;
  const decode = (status: number, body: Buffer) => {
    const envelope = unwrap(status, body, toolList);
    assertSinglePage('NEXOR', envelope, envelope.tools.length);
    return readWorkflowTools(workflowId, envelope.tools);
  };
  const route = { name: 'GET /workflows/{id}/tools', path, decode };
  return { key: `nexor${path}`, vendor: 'NEXOR', workflowId, read: (client) => client.read(route) };
}

export const nexorWorkflows: WorkflowIndex = {
  key: 'nexor/workflows',
  vendor: 'NEXOR',
  toolsOf: nexorTools,
  read: (client) => readWorkflows(client).catch(suggestIds),
};

function suggestIds(error: unknown): never {
  if (!isFailure(error) || error === CANCELLED || error instanceof LimitFailure || error.code === 'UNAUTHENTICATED')
    throw error;
  const code = error.code === 'NOT_FOUND' ? 'UPSTREAM_REJECTED' : error.code;
  const message = `${error.message} This was the list of workflows: pass their ids to read their tools without it, or pass a \`workflowId\` for one.`;
  throw new Failure(code, message, error.details);
}
