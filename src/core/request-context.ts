import { Credential, type Credentials } from '../domain/credentials.ts';
import { BUG, Failure } from '../domain/failure.ts';
import type { Lifetime } from '../domain/lifetime.ts';
import type { Vendor } from '../domain/vendor.ts';
import type { Lease } from '../limits/budget.ts';
import type { Caller, Usage } from '../limits/usage.ts';
import { type ClientOptions, UpstreamClient } from '../upstream/client.ts';
import type { Upstream } from '../upstream/upstream.ts';
import type { Outcome, Source, WorkflowIndex } from '../vendors/source.ts';
import type { KnownWorkflows } from './known-workflows.ts';

/** What all requests share. */
export interface Resources {
  readonly usage: Usage;
  readonly upstreams: Readonly<Record<Vendor, Upstream>>;
  readonly knownWorkflows: KnownWorkflows;
}

/** What is settled when a request is opened. */
export interface RequestFacts extends ClientOptions {
  readonly credentials: Credentials;
  readonly caller: Caller;
  /** Any cache of responses must have this in its key. */
  readonly masksSecrets: boolean;
  /** Its place among the requests in flight. */
  readonly permit: Lease;
}

/** One request, subscription or poll. All that is taken through it is given back when its lifetime ends. */
export class RequestContext {
  readonly credentials: Credentials;
  readonly caller: Caller;
  readonly masksSecrets: boolean;
  readonly log: RequestFacts['log'];
  readonly lifetime: Lifetime;

  readonly #resources: Resources;
  readonly #facts: RequestFacts;
  readonly #clients: Partial<Record<Vendor, UpstreamClient>> = {};
  readonly #leases: Partial<Record<string, Lease>> = {};

  constructor(resources: Resources, facts: RequestFacts, lifetime: Lifetime) {
    this.credentials = facts.credentials;
    this.caller = facts.caller;
    this.masksSecrets = facts.masksSecrets;
    this.log = facts.log;
    this.lifetime = lifetime;
    this.#resources = resources;
    this.#facts = facts;
  }

  /** The same request, for work with a lifetime of its own: one event of a subscription, or a create. */
  child(lifetime: Lifetime): RequestContext {
    return new RequestContext(this.#resources, this.#facts, lifetime);
  }

  /** Counts an amount against a budget until the request ends. Throws where it does not fit. */
  reserve(budget: 'subscriptions' | 'lists' | 'requestText' | 'memory', amount: number): void {
    if (this.lifetime.ended) return;
    if (!this.#leases[budget]) {
      const lease = this.#resources.usage[budget].lease(this.caller);
      this.#leases[budget] = lease;
      this.lifetime.onEnd(() => lease.release());
    }
    this.#leases[budget].add(amount);
  }

  /** From here on it counts as a subscription, and no longer as a request in flight. */
  startSubscription(): void {
    this.reserve('subscriptions', 1);
    this.#facts.permit.release();
  }

  /** Throws where the caller sent no credential for the vendor. */
  clientOf(vendor: Vendor): UpstreamClient {
    const credential = this.credentials[vendor];
    if (!(credential instanceof Credential)) throw credential;
    const usage = this.caller.find(({ id }) => id === credential.id) ?? this.caller[0];
    this.#clients[vendor] ??= new UpstreamClient(
      this.#resources.upstreams[vendor],
      credential,
      usage,
      this.#facts,
      this.lifetime,
    );
    return this.#clients[vendor];
  }

  /**
   * Reads one list. It throws at once where there is no room for that, and never rejects. A failure is not logged
   * here, since only whoever asked knows whether it is news.
   */
  readonly load = <Row>(source: Source<Row>): Promise<Outcome<Row>> => {
    this.reserve('lists', 1);
    return this.#read(source);
  };

  /** The lists of the workflows that the caller's credential had last time. */
  lastListsOf(index: WorkflowIndex): Source[] {
    return this.#resources.knownWorkflows.listsOf(index, this.credentials);
  }

  async #read<Row>(source: Source<Row>): Promise<Outcome<Row>> {
    let outcome: Outcome<Row>;
    try {
      outcome = await source.read(this.clientOf(source.vendor));
      this.log.warn(outcome.value.warnings, outcome.value.skipped.length);
    } catch (error) {
      if (!(error instanceof Failure)) this.log.fail(error);
      outcome = error instanceof Failure ? error : BUG;
    }
    this.#resources.knownWorkflows.note(source, this.credentials, outcome);
    return outcome;
  }
}
