import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Launch } from './server-process.ts';

/** Where the user typed the command: npm runs scripts in the package's own folder. */
export const USER_FOLDER = process.env.INIT_CWD ?? process.cwd();

export interface ToolgraphOptions {
  /** A built main.js. Default: this checkout's. */
  main?: string;
  nodeFlags?: readonly string[];
  env?: Record<string, string>;
}

/** toolgraph on its default settings, but for a rate limit that no load test reaches. */
export function toolgraphLaunch({ main, nodeFlags = [], env }: ToolgraphOptions = {}): Launch {
  const entry = main ? resolve(USER_FOLDER, main) : resolve(import.meta.dirname, '../../dist/main.js');
  if (!existsSync(entry)) throw new Error(`${entry} is missing. Run "npm run build" first.`);
  return {
    // Profiles would otherwise be removed with the server's working folder.
    command: () => [process.execPath, `--diagnostic-dir=${USER_FOLDER}`, ...nodeFlags, entry, 'serve'],
    env: { RATE_LIMIT_PER_MINUTE: '1000000000', ...env },
  };
}
