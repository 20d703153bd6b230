import {
  type CallerHeaders,
  Credential,
  type CredentialRules,
  type Credentials,
  MissingCredential,
} from '../domain/credentials.ts';
import { CANCELLED, SHUTTING_DOWN } from '../domain/failure.ts';
import type { LifetimeController } from '../domain/lifetime.ts';
import { perVendor, VENDORS, type Vendor } from '../domain/vendor.ts';
import type { Caller, CredentialUsage } from '../limits/usage.ts';
import { RequestLog, type Transport } from '../telemetry/request-log.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import type { Purpose } from '../upstream/attempt.ts';
import { readCredentials } from '../vendors/credentials.ts';
import { freshnessOf } from './freshness.ts';
import { isMaskingRequested } from './mask-header.ts';
import { RequestContext, type Resources } from './request-context.ts';

export interface RequestSettings {
  readonly credentials: CredentialRules;
  readonly cacheTtlMs: number;
  readonly maskSecrets: boolean;
}

export interface IncomingRequest<Body = undefined> {
  readonly transport: Transport;
  readonly headers: CallerHeaders;
  /** The transport ends this when its caller leaves. */
  readonly lifetime: LifetimeController;
  readonly purpose?: Purpose;
  /** For a transport that already knows them, in place of those in the headers. */
  readonly credentials?: Credentials;
  /** Turns masking on, as the setting and the header do. `false` overrides neither. */
  readonly maskSecrets?: boolean;
  /** Waits for the rest of the request. Until that is here, it takes no place among the requests in flight. */
  receive(context: RequestContext): Body | Promise<Body>;
}

export interface RequestHandler<Body, Result> {
  answer(context: RequestContext, body: Body): Promise<Result>;
  /** Gets whatever was thrown, once that is logged. */
  refuse(context: RequestContext, error: unknown): Result | Promise<Result>;
}

const NOT_KEPT = perVendor((vendor) => new MissingCredential(vendor, 'A poll has only its own credential.'));

/** The one way in, for every transport. */
export class Requests {
  readonly #settings: RequestSettings;
  readonly #resources: Resources;
  readonly #telemetry: Telemetry;
  #closed = false;
  #running = 0;
  #onIdle: (() => void) | undefined;

  constructor(settings: RequestSettings, resources: Resources, telemetry: Telemetry) {
    this.#settings = settings;
    this.#resources = resources;
    this.#telemetry = telemetry;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Opens a context, applies the limits, runs the work, and gives back all that was taken, however it ends. */
  async run<Body, Result>(request: IncomingRequest<Body>, handler: RequestHandler<Body, Result>): Promise<Result> {
    const { transport, headers, lifetime, purpose = 'request' } = request;
    const { usage } = this.#resources;
    const isPoll = transport === 'poll';
    const credentials = request.credentials ?? this.credentialsOf(headers);
    const caller = this.callerOf(credentials);
    const log = new RequestLog(this.#telemetry, transport, headers);
    const freshness = freshnessOf(headers, this.#settings.cacheTtlMs);
    const masksSecrets = Boolean(this.#settings.maskSecrets || request.maskSecrets || isMaskingRequested(headers));
    const permit = usage.requests.lease(caller);
    const facts = { credentials, caller, log, freshness, purpose, masksSecrets, permit };
    const context = new RequestContext(this.#resources, facts, lifetime);

    this.#running++;
    try {
      if (this.#closed) throw SHUTTING_DOWN;
      // Polls are no operations of the caller's, and have a budget of their own.
      if (!isPoll) usage.countOperation(caller);
      const body = await request.receive(context);
      if (lifetime.ended) throw CANCELLED;
      if (!isPoll) permit.add(1);
      return await handler.answer(context, body);
    } catch (error) {
      log.fail(error);
      return await handler.refuse(context, error);
    } finally {
      lifetime.end();
      permit.release();
      log.end();
      if (--this.#running === 0) this.#onIdle?.();
    }
  }

  credentialsOf(headers: CallerHeaders): Credentials {
    return readCredentials(headers, this.#settings.credentials);
  }

  callerOf(credentials: Credentials): Caller {
    const { usage } = this.#resources;
    const found: CredentialUsage[] = [];
    for (const vendor of VENDORS) {
      const credential = credentials[vendor];
      if (credential instanceof Credential) found.push(usage.of(credential.id));
    }
    const [first = usage.of(), ...others] = found;
    return [first, ...others];
  }

  /** Turns new requests away, and resolves when the last one has ended: even a create whose caller has left. */
  close(): Promise<void> {
    this.#closed = true;
    return new Promise((resolve) => {
      this.#onIdle = resolve;
      if (this.#running === 0) resolve();
    });
  }
}

export function onlyFor(vendor: Vendor, credentials: Credentials): Credentials {
  return { ...NOT_KEPT, [vendor]: credentials[vendor] };
}
