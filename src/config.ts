import { z } from 'zod';
import { MASK_HEADER } from './core/mask-header.ts';
import { address, webAddress } from './domain/address.ts';
import { perVendor, VENDORS } from './domain/vendor.ts';
import { LOG_LEVELS } from './telemetry/log.ts';
import { readTraceSettings } from './telemetry/trace-settings.ts';
import { ADAPTERS } from './vendors/registry.ts';

/** Settings by the names of their environment variables. */
export type Environment = Readonly<Record<string, string | number | boolean | undefined>>;

export class SettingsError extends Error {}

const MAX_TIMER_MS = 2 ** 31 - 1;

const integer = (min: number, max: number) => {
  const error = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, error).transform(Number).pipe(z.number().min(min, error).max(max, error));
};
const flag = z.stringbool({ error: 'must be true or false' });
const oneOf = <const Values extends readonly string[]>(values: Values) =>
  z
    .string()
    .toLowerCase()
    .pipe(z.enum(values, `must be one of ${values.join(', ')}`));
const vendorAddress = webAddress.refine((text) => {
  const { username, password, search, hash } = new URL(text);
  return !(username || password || search || hash);
}, 'must have no user, password, query or fragment');
const redisAddress = address(/^rediss?$/, 'redis://host:6379').refine(
  (text) => /^(\/\d*)?$/.test(new URL(text).pathname),
  'must have no path but a database number, as in redis://host:6379/0',
);
/** As curl reads it: without a scheme, a proxy is spoken to in plain HTTP. */
const proxy = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(webAddress)
  .default('');

const origins = z
  .string()
  .transform((text) =>
    text
      .split(',')
      .map((origin) => origin.trim())
      .filter(Boolean),
  )
  .refine(
    (list) => list.every((origin) => origin === '*' || /^[a-z][\w+.-]*:\/\/[^/*\s]+\/?$/i.test(origin)),
    'must be * or origins such as https://app.example.com, with commas between',
  )
  .transform((list) => (list.includes('*') ? ('*' as const) : list.map(asBrowsersSendIt)));

const variables = z.object({
  HOST: z.string().default('127.0.0.1'),
  PORT: integer(0, 65_535).default(4000),
  NEXOR_FORWARD_AUTHORIZATION: flag.default(false),
  ORKEIA_CREDENTIAL_HEADER: z
    .string()
    .toLowerCase()
    .regex(/^[a-z\d_-]+$/, 'must be a header name such as x-orkeia-token')
    .refine(
      (name) => !['x-api-key', 'x-request-id', 'traceparent', 'tracestate', 'cookie', MASK_HEADER].includes(name),
      'names a header that has another use',
    )
    .default('authorization'),
  UPSTREAM_TIMEOUT_MS: integer(1, 600_000).default(10_000),
  CACHE_TTL_SECONDS: integer(0, 86_400).default(0),
  STORE_PATH: z.string().optional(),
  REDIS_URL: redisAddress.optional(),
  REDIS_EVICTION_POLICY: z
    .string()
    .toLowerCase()
    .regex(/^(noeviction|volatile-[a-z]+)$/, 'must be noeviction or a volatile-* policy')
    .optional(),
  CORS_ORIGINS: origins.default('*'),
  MASK_SECRETS: flag.default(false),
  READ_ONLY: flag.default(false),
  GRAPHIQL: flag.default(true),
  RATE_LIMIT_PER_MINUTE: integer(1, Number.MAX_SAFE_INTEGER).default(60_000),
  WATCH_INTERVAL_MS: integer(1, MAX_TIMER_MS).default(15_000),
  SHUTDOWN_DELAY_MS: integer(0, MAX_TIMER_MS).default(0),
  METRICS_PORT: integer(0, 65_535).optional(),
  LOG_LEVEL: oneOf(LOG_LEVELS).default('info'),
  HTTP_PROXY: proxy,
  HTTPS_PROXY: proxy,
  NO_PROXY: z.string().default(''),
});

/** `ORKEIA_URL` and its like, by vendor. */
const vendorUrls = z.object(perVendor((vendor) => vendorAddress.default(ADAPTERS[vendor].defaultUrl)));

/** The variables that `readSettings` reads, apart from `OTEL_*` and the lower-case proxy names. */
export const SETTING_NAMES: readonly string[] = [
  ...Object.keys(variables.shape),
  ...VENDORS.map((vendor) => `${vendor}_URL`),
];

export type Settings = ReturnType<typeof readSettings>;

/** Checks every setting, and reports all faults together. No message repeats a value, which may hold a password. */
export function readSettings(environment: Environment) {
  const textOf = (name: string): string | undefined => String(environment[name] ?? '').trim() || undefined;
  // The proxy variables are also written in lower case, which wins.
  const given = Object.keys(variables.shape).map((name) => [
    name,
    (name.endsWith('_PROXY') && textOf(name.toLowerCase())) || textOf(name),
  ]);
  const { data: env, error } = variables.safeParse(Object.fromEntries(given));
  const urls = vendorUrls.safeParse(perVendor((vendor) => textOf(`${vendor}_URL`)));
  if (error || urls.error) {
    const faults = [
      ...(urls.error?.issues ?? []).map(({ path, message }) => `  ${String(path[0])}_URL ${message}`),
      ...(error?.issues ?? []).map(({ path, message }) => `  ${String(path[0])} ${message}`),
    ];
    throw new SettingsError(['These settings cannot be used:', ...faults].join('\n'));
  }

  const otelVariables = Object.keys(environment).flatMap((name) => {
    const text = name.startsWith('OTEL_') && textOf(name);
    return text ? [[name, text] as const] : [];
  });

  return {
    host: env.HOST,
    port: env.PORT,
    urls: urls.data,
    credentials: { header: env.ORKEIA_CREDENTIAL_HEADER, forwardToNexor: env.NEXOR_FORWARD_AUTHORIZATION },
    timeoutMs: env.UPSTREAM_TIMEOUT_MS,
    cacheTtlMs: env.CACHE_TTL_SECONDS * 1000,
    storePath: env.STORE_PATH,
    redisUrl: env.REDIS_URL,
    redisEvictionPolicy: env.REDIS_EVICTION_POLICY,
    origins: env.CORS_ORIGINS,
    maskSecrets: env.MASK_SECRETS,
    readOnly: env.READ_ONLY,
    graphiql: env.GRAPHIQL,
    ratePerMinute: env.RATE_LIMIT_PER_MINUTE,
    watchIntervalMs: env.WATCH_INTERVAL_MS,
    shutdownDelayMs: env.SHUTDOWN_DELAY_MS,
    metricsPort: env.METRICS_PORT,
    logLevel: env.LOG_LEVEL,
    proxy: { httpProxy: env.HTTP_PROXY, httpsProxy: env.HTTPS_PROXY, noProxy: env.NO_PROXY },
    ...readTraceSettings(otelVariables),
  };
}

/** In lower case, with no final slash or default port. */
function asBrowsersSendIt(origin: string): string {
  const url = URL.parse(origin);
  return url ? `${url.protocol}//${url.host.toLowerCase()}` : origin;
}
