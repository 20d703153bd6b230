import type { CreateServices } from '../core/create.ts';
import type { Loaders, LoadList } from '../core/loaders.ts';
import { createLoaders } from '../core/masking.ts';
import type { RequestContext } from '../core/request-context.ts';
import type { Subscriptions } from '../core/subscriptions.ts';
import type { OperationSummary } from '../telemetry/request-log.ts';
import { AnswerMeter } from './answer-meter.ts';
import type { AnswerWriter } from './list-cache.ts';

export interface Services extends CreateServices {
  readonly subscriptions: Subscriptions;
}

/** What resolvers get. An operation has one, and so has each event of a subscription. */
export interface Context {
  readonly services: Services;
  readonly loaders: Loaders;
  readonly meter: AnswerMeter;
  /** Where the answer is serialised by us, and not by Yoga. */
  readonly writer: AnswerWriter | undefined;
}

/** What a transport tells Yoga's plugins of a request. Resolvers never see it. */
export interface YogaContext {
  readonly requestContext: RequestContext;
  readonly load: LoadList;
  /** Whether the caller can take an answer in parts. Otherwise `@defer` and `@stream` are ignored. */
  readonly takesParts: boolean;
  /** What to answer a subscription with, where the caller cannot take its events. */
  readonly subscriptionFailure?: Error;
  /** Called with a query that was answered whole and without errors. */
  onCleanQuery?(operation: OperationSummary): void;
}

export function createContext(
  services: Services,
  request: RequestContext,
  load: LoadList,
  writer?: AnswerWriter,
): Context {
  return { services, loaders: createLoaders(request, load), meter: new AnswerMeter(), writer };
}
