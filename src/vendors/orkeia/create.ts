import { z } from 'zod';
import { Failure, isFailure } from '../../domain/failure.ts';
import type { RequestLog } from '../../telemetry/request-log.ts';
import type { UpstreamClient } from '../../upstream/client.ts';
import type { Route } from '../../upstream/route.ts';
import * as wire from '../wire.ts';
import { unwrap, wasTurnedDown } from './envelope.ts';
import { writeTool } from './rows.ts';
import { hasApiKey, signOutAfter, tokenFor } from './sign-in.ts';
import type { ToolDraft } from './tool.ts';

const created = z.object({ id: wire.id });
const CREATE: Route<string> = {
  name: 'POST /tools',
  path: '/tools',
  decode: (status, body) => unwrap(status, body, created).id,
};

/** A success has a `toolId`. An unknown outcome has `mayHaveCreated` and an OUTCOME_UNKNOWN `error`. */
export interface CreateOutcome {
  readonly mayHaveCreated: boolean;
  readonly toolId?: string;
  readonly error?: unknown;
}

export const NOT_CREATED: CreateOutcome = { mayHaveCreated: false };

/** Returns the token that an API key is exchanged for, or undefined for a credential that is a token itself. */
export async function authenticateCreate(client: UpstreamClient): Promise<string | undefined> {
  return hasApiKey(client) ? tokenFor(client) : undefined;
}

/** Sends `POST /tools` at most once. It never rejects. */
export async function postTool(
  client: UpstreamClient,
  draft: ToolDraft,
  token: string | undefined,
  log: RequestLog,
): Promise<CreateOutcome> {
  const headers = token ? { authorization: token } : client.credential.headers;
  let isSent = false;
  try {
    const toolId = await client.write(CREATE, writeTool(draft), headers, () => {
      isSent = true;
    });
    log.createSent('CREATED', toolId);
    return { mayHaveCreated: true, toolId };
  } catch (error) {
    signOutAfter(error, client, token);
    if (!isSent) return { mayHaveCreated: false, error };
    const cause = isFailure(error) ? error : undefined;
    const failure = cause && wasTurnedDown(cause) ? cause : outcomeUnknown(cause);
    log.createSent(failure.code);
    return { mayHaveCreated: failure.code === 'OUTCOME_UNKNOWN', error: failure };
  }
}

export function outcomeUnknown(cause?: Failure): Failure {
  const { upstreamStatus, upstreamCode } = cause?.details ?? {};
  const message = `Orkeia may or may not have created the tool${cause ? ` (${cause.code})` : ''}. Look for it in tools before trying again: a duplicate would stay, as Orkeia documents no way to delete one.`;
  return new Failure('OUTCOME_UNKNOWN', message, { vendor: 'ORKEIA', upstreamStatus, upstreamCode });
}
