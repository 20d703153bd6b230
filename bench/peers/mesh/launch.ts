import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../../src/sandbox/sandbox.ts';
import { scratchFolder } from '../../harness/scratch.ts';
import type { Launch } from '../../harness/server-process.ts';

const here = (path: string) => join(import.meta.dirname, path);
const COMPOSE = here('../../node_modules/.bin/mesh-compose');
const GATEWAY = here('../../node_modules/.bin/hive-gateway');

/** Composed once, because it takes seconds and a run has one sandbox. */
const supergraph = join(scratchFolder(), 'supergraph.graphql');

/** Hive Gateway's own command, serving what Mesh composes from the two OpenAPI files. It reports to no registry. */
export function meshLaunch({ dedupe, sandbox }: { dedupe: boolean; sandbox: Sandbox }): Launch {
  if (!existsSync(supergraph)) {
    const env = { ORKEIA_URL: sandbox.orkeia.url, NEXOR_URL: sandbox.nexor.url };
    execFileSync(process.execPath, [COMPOSE, '-c', here('compose-config.ts'), '-o', supergraph], {
      env,
      stdio: 'pipe',
    });
  }
  const flags = ['-c', here('gateway-config.ts'), '--jit', '--fork', '1', '--host', '127.0.0.1'];
  return {
    command: (port) => [process.execPath, GATEWAY, 'supergraph', supergraph, ...flags, '--port', String(port)],
    env: { DEDUPE: String(dedupe) },
    healthPath: '/readiness',
  };
}
