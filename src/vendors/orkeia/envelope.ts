import { z } from 'zod';
import type { Failure } from '../../domain/failure.ts';
import { codeOfStatus, invalidResponse, isSuccess, type VendorFailureCode, vendorFailure } from '../failures.ts';
import { assertSinglePage } from '../pagination.ts';
import * as wire from '../wire.ts';

const envelope = z.compile(
  z.object({
    status: z.string().trim().toUpperCase().optional().catch(undefined),
    // Callers are shown the code, so anything that does not look like one is dropped.
    code: z
      .string()
      .trim()
      .toLowerCase()
      .regex(/^[a-z]{1,24}\/[a-z-]{1,48}$/)
      .optional()
      .catch(undefined),
    data: z.unknown().optional(),
  }),
);

/** The families of codes with which Orkeia turns a request down before acting on it. */
const TURNED_DOWN = /^(auth|client|funds|security|subscription)\//;

/** Returns the `data` of a successful reply, and throws the failure that any other reply stands for. */
export function unwrap<Data>(status: number, body: Buffer, schema: z.ZodType<Data>): Data {
  return extractData(status, wire.parseJson(body), schema);
}

/** As `unwrap`, for a list. Throws if the envelope indicates more rows than it has. */
export function unwrapList(status: number, body: Buffer): unknown[] {
  const json = wire.parseJson(body);
  const rows = extractData(status, json, wire.rows);
  assertSinglePage('ORKEIA', json, rows.length);
  return rows;
}

function extractData<Data>(status: number, json: unknown, schema: z.ZodType<Data>): Data {
  const reply = envelope.safeParse(json).data;
  if (!isSuccess(status) || reply?.code || reply?.status === 'ERROR') {
    throw vendorFailure('ORKEIA', classify(status, reply?.code), status, reply?.code);
  }
  const data = schema.safeParse(reply?.data);
  if (reply?.status === 'OK' && data.success) return data.data;
  throw invalidResponse('ORKEIA', 'something other than the JSON that it documents', status);
}

/** Whether a failure proves that Orkeia did nothing. Any other leaves a create's outcome unknown. */
export function wasTurnedDown({ details }: Failure): boolean {
  const { upstreamStatus = 0, upstreamCode = '' } = details;
  return [401, 403, 429].includes(upstreamStatus) || TURNED_DOWN.test(upstreamCode);
}

/** Orkeia does not document which status comes with which code, so the code decides first. */
function classify(status: number, code = ''): VendorFailureCode {
  if (code === 'auth/user-not-found') return 'UNAUTHENTICATED';
  if (code.startsWith('auth/')) return 'FORBIDDEN';
  if (code === 'server/error' || code === 'integration/error') return 'UPSTREAM_UNAVAILABLE';
  return status >= 500 && TURNED_DOWN.test(code) ? 'UPSTREAM_REJECTED' : codeOfStatus(status);
}
