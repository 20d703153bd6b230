import { Failure } from '../../domain/failure.ts';
import { canonicalUuid } from '../../domain/uuid.ts';

/** A workflow id goes into a URL's path, so nothing but a UUID gets past here. */
export function parseWorkflowId(text: string): string {
  const id = canonicalUuid(text);
  if (id) return id;
  const message =
    'A workflow id must be a UUID, such as 7c1e5a52-3f0b-4d6e-9a41-2b8f6c0d1e01. `nexorWorkflows` lists yours.';
  throw new Failure('BAD_USER_INPUT', message, { vendor: 'NEXOR' });
}
