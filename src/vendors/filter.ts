import { comparableValue } from '../catalog/facets.ts';
import { Failure } from '../domain/failure.ts';

// A filter's field that is null or omitted matches everything.

export function matchesValue<Value>(expected: Value | null | undefined, actual: Value): boolean {
  return expected == null || expected === actual;
}

/**
 * Returns a predicate for the lists that contain `expected`, compared as the catalog compares text.
 * A blank value is rejected, as in the catalog: an empty result would read as "there are none".
 */
export function createTextMatcher(
  field: string,
  expected: string | null | undefined,
): (values: readonly string[]) => boolean {
  if (expected == null) return () => true;
  const key = comparableValue(expected);
  if (!key) throw new Failure('BAD_USER_INPUT', `\`filter.${field}\` is blank. Omit it, or give a value.`);
  return (values) => values.some((value) => comparableValue(value) === key);
}
