import { request } from 'undici';
import { z } from 'zod';
import { type Caller, headersOf } from '../callers.ts';

export const CREATE = `mutation ($input: CreateToolInput!, $key: ID) {
  createTool(input: $input, idempotencyKey: $key) { tool { id } }
}`;

export function toolInput(name: string): object {
  return { name, description: 'Tests.', sectors: [], publisher: 'Bench', enabled: true, environments: [] };
}

export interface Asked {
  ms: number;
  /** Empty where the answer is compressed. */
  text: string;
  codes: string[];
}

const result = z.object({ errors: z.array(z.object({ extensions: z.object({ code: z.string() }).optional() })) });

/** One request, timed to its last byte. */
export async function ask(url: string, caller: Caller, params: object, headers = {}): Promise<Asked> {
  const options = { method: 'POST', headers: { ...headersOf(caller), ...headers }, body: JSON.stringify(params) };
  const began = performance.now();
  const response = await request(url, options);
  const bytes = await response.body.arrayBuffer();
  const ms = performance.now() - began;
  const text = response.headers['content-encoding'] ? '' : Buffer.from(bytes).toString();
  const { errors } = text.includes('"errors":[') ? result.parse(JSON.parse(text)) : { errors: [] };
  return { ms, text, codes: errors.map(({ extensions }) => extensions?.code ?? 'none') };
}

/** Asks again and again, one request at a time, until `work` ends. Returns how long each took. */
export async function askDuring(work: Promise<unknown>, next: () => Promise<Asked>): Promise<number[]> {
  let working = true;
  const stop = (): void => {
    working = false;
  };
  work.then(stop, stop);
  const times = [];
  do times.push(succeeded(await next()).ms);
  while (working);
  return times;
}

export function succeeded(asked: Asked): Asked {
  if (asked.codes.length > 0) throw new Error(`Expected an answer without errors, but got ${asked.text.slice(0, 300)}`);
  return asked;
}
