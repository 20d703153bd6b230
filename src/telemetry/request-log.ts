import { randomUUID } from 'node:crypto';
import type { CallerHeaders } from '../domain/credentials.ts';
import { BUG, CANCELLED, Failure } from '../domain/failure.ts';
import { formatWarnings, type Warning } from '../domain/listing.ts';
import type { Vendor } from '../domain/vendor.ts';
import { LimitFailure } from '../limits/limits.ts';
import { describeBug } from './log.ts';
import type { Telemetry } from './telemetry.ts';
import type { Span } from './traces.ts';

/** The only headers of a caller's that go upstream besides its credential, and the form that each must have. */
const PASSED_ON = Object.entries({
  'x-request-id': /^[\w.:;=+/-]{1,128}$/,
  traceparent: /^[\da-f]{2}-[\da-f]{32}-[\da-f]{16}-[\da-f]{2}$/,
  tracestate: /^[\x20-\x7e]{1,512}$/,
});

const CALLER_LEFT = 499;

export type Transport = 'http' | 'ws' | 'mcp' | 'process' | 'poll';

export interface OperationSummary {
  readonly type: string;
  readonly name: string | undefined;
}

export interface CallLog {
  /** The request id and trace context, for the vendor. */
  readonly headers: Readonly<Record<string, string>>;
  end(status: number | undefined, errorCode: string | undefined): void;
}

/** What operators learn of one request: its log lines, its metrics and its span. Nothing can be read back from it. */
export class RequestLog {
  readonly id: string;

  readonly #telemetry: Telemetry;
  readonly #transport: Transport;
  readonly #headers: Record<string, string> = {};
  readonly #span: Span | undefined;
  readonly #startedAt = performance.now();
  #operation: OperationSummary | undefined;
  #status = CALLER_LEFT;
  #upstreamCalls = 0;
  /** Error codes by message. One outage can fail thousands of fields, and is logged once. */
  #failures: Map<string, string> | undefined;

  constructor(telemetry: Telemetry, transport: Transport, headers: CallerHeaders) {
    for (const [name, form] of PASSED_ON) {
      const value = headers[name];
      if (typeof value === 'string' && form.test(value)) this.#headers[name] = value;
    }
    this.id = this.#headers['x-request-id'] ??= randomUUID();
    this.#span = telemetry.tracer?.startRequest(transport === 'poll' ? 'poll' : 'graphql', this.#headers);
    this.#telemetry = telemetry;
    this.#transport = transport;
  }

  operation(operation: OperationSummary): void {
    this.#operation = operation;
  }

  /** The status is HTTP's, or what it would have been. Where none is given, the caller left before its answer. */
  answered(status: number): void {
    this.#status = status;
  }

  /** Logs a failure, or a bug of ours. */
  fail(error: unknown): void {
    const { log, metrics } = this.#telemetry;
    if (error instanceof Failure) {
      if (error === CANCELLED || error === BUG || !this.#isNew(error.code, error.message)) return;
      log.warn({ requestId: this.id, code: error.code, ...error.details }, error.message);
      if (error instanceof LimitFailure) metrics?.refusals.inc({ limit: error.limit });
    } else if (this.#isNew('INTERNAL_SERVER_ERROR', String(error))) {
      log.error({ requestId: this.id, code: 'INTERNAL_SERVER_ERROR', bug: describeBug(error) }, 'unexpected error');
    }
  }

  /** Logs a request that GraphQL itself turned down, by its code alone: the message quotes the caller's text. */
  invalid(code: string): void {
    if (this.#isNew(code, code)) this.#telemetry.log.warn({ requestId: this.id, code }, 'invalid GraphQL request');
  }

  warn(warnings: readonly Warning[], skippedRows = 0): void {
    const [first] = warnings;
    if (!first) return;
    const { log, metrics } = this.#telemetry;
    log.warn({ requestId: this.id, count: warnings.length, warnings: formatWarnings(warnings) }, 'warnings');
    metrics?.skippedRows.inc({ vendor: first.vendor }, skippedRows);
  }

  /** A create cannot be undone, so each one that was sent leaves a line, whatever became of its caller. */
  createSent(outcome: string, toolId?: string): void {
    this.#telemetry.log.info({ requestId: this.id, outcome, toolId }, 'create');
  }

  cacheHit(cache: 'parse' | 'response' | 'list' | 'jit'): void {
    this.#telemetry.metrics?.cacheHits.inc({ cache });
  }

  callSaved(vendor: Vendor, from: 'flight' | 'cache'): void {
    this.#telemetry.metrics?.sharedCalls.inc({ vendor, from });
  }

  retry(vendor: Vendor): void {
    this.#telemetry.metrics?.retries.inc({ vendor });
  }

  startCall(vendor: Vendor, route: string): CallLog {
    const { log, metrics } = this.#telemetry;
    const span = this.#span?.startCall(vendor, route);
    const startedAt = performance.now();
    this.#upstreamCalls++;
    return {
      headers: span ? { ...this.#headers, ...span.headers } : this.#headers,
      end: (status, errorCode) => {
        const ms = performance.now() - startedAt;
        const outcome = errorCode ?? 'OK';
        metrics?.upstreamCalls.inc({ vendor, outcome });
        metrics?.upstreamSeconds.observe({ vendor }, ms / 1000);
        span?.end({ 'http.response.status_code': status }, errorCode);
        log.debug({ requestId: this.id, vendor, route, status, outcome, durationMs: Math.round(ms) }, 'upstream call');
      },
    };
  }

  end(): void {
    const { log, metrics } = this.#telemetry;
    const [requestId, transport, status, upstreamCalls] = [this.id, this.#transport, this.#status, this.#upstreamCalls];
    const durationMs = Math.round((performance.now() - this.#startedAt) * 10) / 10;
    const errors = this.#failures && [...new Set(this.#failures.values())];
    const type = this.#operation?.type;
    const name = this.#operation?.name?.slice(0, 100);

    this.#span?.end(
      { 'graphql.operation.type': type, 'graphql.operation.name': name, 'toolgraph.request_id': requestId },
      errors?.[0],
    );
    if (transport === 'poll') return;
    log.info({ requestId, transport, operation: name, status, durationMs, upstreamCalls, errors }, 'request');
    metrics?.requests.inc({ transport, status });
    if (type !== 'subscription') metrics?.requestSeconds.observe({ transport }, durationMs / 1000);
  }

  #isNew(code: string, message: string): boolean {
    this.#failures ??= new Map();
    if (this.#failures.has(message)) return false;
    this.#failures.set(message, code);
    this.#telemetry.metrics?.errors.inc({ code });
    return true;
  }
}
