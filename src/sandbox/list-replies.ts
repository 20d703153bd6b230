import { jsonReply, type Reply } from './exchange.ts';

/** Rows in a vendor's wire spelling. Any JSON will do, so that a test can plant bad ones. */
export type Rows = readonly unknown[];

/** What an account offers at either vendor. */
export interface Account {
  /** While true, every tool list that is sent differs from all before it: the first name ends in a new number. */
  churn: boolean;
  /** From now on, the account's credentials are refused. */
  revoke(): void;
}

const NAME_START = '"name":"';

/** Makes the function that replies with a list. It serialises each array once, so rows are replaced, never edited. */
export function listReplies(envelope: (rows: Rows) => unknown): (rows: Rows, churn: boolean) => Reply {
  const replies = new WeakMap<Rows, Reply>();
  let revision = 0;

  return (rows, churn) => {
    let reply = replies.get(rows);
    if (!reply) {
      // Frozen so that a later push fails loudly, where it would otherwise go unseen.
      reply = jsonReply(200, envelope(Object.freeze(rows)));
      replies.set(rows, reply);
    }
    return churn ? { ...reply, body: extendFirstName(reply.body, `_r${++revision}`) } : reply;
  };
}

function extendFirstName(body: Buffer, suffix: string): Buffer {
  const start = body.indexOf(NAME_START);
  if (start < 0) return body;
  const end = body.indexOf('"', start + NAME_START.length);
  return Buffer.concat([body.subarray(0, end), Buffer.from(suffix), body.subarray(end)]);
}
