import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6 } from 'node:net';
import type { Metrics } from '../telemetry/metrics.ts';

/** Starts listening, and returns the origin at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  // The default backlog of 511 would drop connections well below the limit on requests in flight.
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  const address = server.address();
  const name = host === '0.0.0.0' || host === '::' ? 'localhost' : host;
  return `http://${isIPv6(name) ? `[${name}]` : name}:${typeof address === 'object' ? address?.port : port}`;
}

/** Prometheus's endpoint, kept off the public port. */
export function createMetricsServer({ registry }: Metrics): Server {
  return createServer(async (request, response) => {
    if (request.url?.split('?')[0] !== '/metrics') return response.writeHead(404).end();
    return response.writeHead(200, { 'content-type': registry.contentType }).end(await registry.metrics());
  });
}
