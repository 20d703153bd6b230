import { vi } from 'vitest';

/** Each call as its method and path, without Nexor's base path. */
export function routesOf(vendor) {
  return vendor.calls.map(({ method, path }) => `${method} ${path.replace('/api/public', '')}`);
}

export function untilCalls(vendor, count) {
  return vi.waitUntil(() => vendor.calls.length >= count, { timeout: 20_000, interval: 5 });
}

/** Holds a vendor's replies until the returned function is called. Each shows the data as it was when asked for. */
export function holdReplies(vendor, scope = undefined) {
  let open = () => {};
  const until = new Promise((resolve) => {
    open = resolve;
  });
  const lift = vendor.script({ until }, scope);
  return () => {
    lift();
    open();
  };
}

export function orkeiaError(status, code) {
  return { status, body: { status: 'ERROR', code, data: null } };
}
