import { type RunningServer, startServer } from '../app.ts';
import { tuneEngine } from './engine.ts';
import { assertNoTraceConflict } from './env-conflicts.ts';

export async function serve(): Promise<number> {
  assertNoTraceConflict();
  tuneEngine();
  await untilStopped(await startServer());
  return 0;
}

/** Signals that follow the first change nothing: under npm, one Ctrl-C arrives twice. */
export async function untilStopped(server: RunningServer): Promise<void> {
  await new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
  await server.close();
}
