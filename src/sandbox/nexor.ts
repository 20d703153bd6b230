import { randomUUID } from 'node:crypto';
import { type Call, jsonReply, NO_SUCH_ROUTE, type Reply, splitPath } from './exchange.ts';
import { type Account, listReplies, type Rows } from './list-replies.ts';
import { startVendorServer, type VendorOptions, type VendorServer } from './vendor-server.ts';

export interface Workflow {
  readonly id: string;
  name: string;
  /** Assign a new array to change the list. */
  tools: Rows;
}

export interface NexorAccount extends Account {
  /** Goes in `x-api-key`. */
  readonly key: string;
  workflows: readonly Workflow[];
  /** If set, `GET /workflows` has no pagination members. It uses these page sizes, or with `none` ignores its query. */
  pagination?: PageSizes | 'none';
}

interface PageSizes {
  readonly defaultLimit: number;
  readonly maxLimit: number;
}

export interface NexorSandbox extends VendorServer {
  /** A key that is left out is made up. */
  addAccount(seed?: Partial<Pick<NexorAccount, 'key' | 'workflows' | 'churn'>>): NexorAccount;
}

const BASE_PATH = '/api/public';
const ROUTES = new RegExp(`^${BASE_PATH}/workflows(?:/([^/]+)/tools)?$`);
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;
const PAGE_SIZES: PageSizes = { defaultLimit: 50, maxLimit: 200 };

const failure = (status: number, error: string, message: string) => jsonReply(status, { error, message });

export async function startNexor(options: VendorOptions): Promise<NexorSandbox> {
  const accounts = new Map<string, NexorAccount>();
  const listReply = listReplies((tools) => ({ success: true, tools }));

  function answer(call: Call): Reply {
    const { pathname, query } = splitPath(call.path);
    const route = call.method === 'GET' && ROUTES.exec(pathname);
    if (!route) return NO_SUCH_ROUTE;

    if (!call.credential) return failure(401, 'Missing API key', 'This route needs an X-API-Key header');
    const account = accounts.get(call.credential);
    if (!account) return failure(401, 'Invalid API key', 'No account has this key');

    const id = route[1]?.toLowerCase();
    if (id === undefined) return pageOfWorkflows(account, new URLSearchParams(query));
    const workflow = account.workflows.find((candidate) => candidate.id === id);
    if (workflow) return listReply(workflow.tools, account.churn);
    return UUID.test(id)
      ? failure(404, 'Not found', 'This account has no such workflow')
      : failure(400, 'Validation error', 'A workflow id is a UUID');
  }

  const server = await startVendorServer({ basePath: BASE_PATH, credentialHeader: 'x-api-key', answer }, options);
  return {
    ...server,
    addAccount({ key = `nxr_live_${randomUUID().replaceAll('-', '')}`, workflows = [], churn = false } = {}) {
      const account = { key, workflows, churn, revoke: () => void accounts.delete(key) };
      accounts.set(key, account);
      return account;
    },
  };
}

function pageOfWorkflows({ workflows, pagination }: NexorAccount, query: URLSearchParams): Reply {
  const toRow = ({ id, name }: Workflow) => ({ id, name });
  if (pagination === 'none') return jsonReply(200, { success: true, workflows: workflows.map(toRow) });
  const { defaultLimit, maxLimit } = pagination ?? PAGE_SIZES;
  const limit = Math.min(Number(query.get('limit') ?? defaultLimit), maxLimit);
  const offset = Number(query.get('offset') ?? 0);
  if (!Number.isInteger(limit) || !Number.isInteger(offset) || limit < 1 || offset < 0) {
    return failure(400, 'Validation error', 'limit counts from 1 and offset from 0');
  }
  const page = workflows.slice(offset, offset + limit).map(toRow);
  const members = pagination ? undefined : { total: workflows.length, limit, offset };
  return jsonReply(200, { success: true, workflows: page, ...members });
}
