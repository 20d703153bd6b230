// The names are matched in lower case and without `_` or `-`. Settings such as `expires_at` and `retry_count` do not match.

/** For example `updated_at` or `createdOn`. */
const WRITE_TIME = /^(?:created|updated|modified|edited|changed|synced|published|inserted)(?:at|on|date|time)?$/;
/** For example `last_called_at` or `lastUsed`. */
const LAST_EVENT_TIME =
  /^last(?:used?|run|call(?:ed)?|execut(?:ed|ion)|invo(?:ked|cation)|access(?:ed)?|seen|sync(?:ed)?|modified|updated?|edit(?:ed)?|check(?:ed)?|test(?:ed)?|success|error|fail(?:ed|ure)|triggered|activ(?:e|ity))(?:at|on|date|time)?$/;
const EVENT = '(?:call|run|use|usage|execution|invocation|request|hit|error|failure|success)(?:e?s)?';
/** For example `call_count`, `totalRuns` or `revision`. */
const COUNTER = new RegExp(
  `^(?:${EVENT}count|(?:total|num)${EVENT}|calls|runs|executions|invocations|version|revision|v)$`,
);
/** For example `avg_latency_ms` or `success_rate`. */
const STATISTIC = /^(?:(?:avg|average|mean)(?:latency|duration|responsetime)(?:ms)?|(?:success|error|failure)rate)$/;
/** The objects in which an API groups such members. */
const CONTAINER = /^(?:stats|statistics|usage|metrics|meta|metadata)$/;

/** For example `2026-03-09T08:30:00.123456+00:00`, `2026-03-09 08:30:00 UTC` or `1773045000`. */
const DATE_OR_NUMBER = /^\d[\d\-+:./ TZ]{0,40}(?:UTC|GMT)?$/;
/** For example `Mon, 09 Mar 2026 08:30:00 GMT`. */
const HTTP_DATE = /^[A-Z][a-z]{2}, \d\d [A-Z][a-z]{2} \d{4} [\d:]{8} GMT$/;
/** The members of a Firestore or Protocol Buffers timestamp. */
const TIMESTAMP_PART = /^_?(?:seconds|nanos|nanoseconds)$/;

/**
 * Returns an unknown member's value without the timestamps and counters that a vendor updates by itself, or undefined
 * if nothing else remains. The value must fit the name, so no text can escape the audit under such a name.
 */
export function omitVolatile(name: string, value: unknown): unknown {
  if (isVolatile(name, value)) return undefined;
  if (!CONTAINER.test(normalizeName(name)) || !isPlainObject(value)) return value;
  const remaining = Object.entries(value).filter(([key, member]) => member !== null && !isVolatile(key, member));
  return remaining.length > 0 ? Object.fromEntries(remaining) : undefined;
}

function isVolatile(name: string, value: unknown): boolean {
  const isNumber = typeof value === 'number' || JSON.isRawJSON(value);
  if (!isNumber && !isDate(value)) return false;
  const key = normalizeName(name);
  // A quoted `version`, such as "2024-06-01", is more likely a setting than a counter.
  if (key === 'version') return isNumber;
  return [WRITE_TIME, LAST_EVENT_TIME, COUNTER, STATISTIC].some((pattern) => pattern.test(key));
}

function isDate(value: unknown): boolean {
  if (typeof value === 'string') return DATE_OR_NUMBER.test(value) || HTTP_DATE.test(value);
  return (
    isPlainObject(value) &&
    Object.entries(value).every(([key, part]) => TIMESTAMP_PART.test(key) && typeof part === 'number')
  );
}

function normalizeName(name: string): string {
  return name.replace(/[_-]/g, '').toLowerCase();
}

function isPlainObject(value: unknown): value is object {
  return value instanceof Object && !Array.isArray(value);
}
