import { Agent } from 'node:http';
import type { GatewayConfig } from '@graphql-hive/gateway';
import { DEDUPE, POOL_SIZE } from '../settings.ts';

const agent = new Agent({ keepAlive: true, maxSockets: POOL_SIZE });

export const gatewayConfig = {
  // Its key holds every request header, and so both credentials.
  inboundInflightRequestDeduplication: DEDUPE,
  customAgent: () => agent,
  logging: 'error',
  requestId: false,
  cors: false,
} satisfies Partial<GatewayConfig>;
