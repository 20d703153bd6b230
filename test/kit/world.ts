import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createToolgraph, startServer } from '../../src/app.ts';
import { orkeiaRows, workflowRow } from '../../src/sandbox/rows.ts';
import { startSandbox } from '../../src/sandbox/sandbox.ts';
import { clientOf } from './client.ts';
import { scratchFolder } from './command.ts';

/** Both vendors' sandbox, which closes with the test, and the settings that point a server at it. */
export async function startVendors() {
  const sandbox = await startSandbox();
  onTestFinished(() => sandbox.close());
  const { orkeia, nexor } = sandbox;

  /** A team of its own, with an account at each vendor. Rows are in the vendors' spelling. */
  function addTeam({ tools = orkeiaRows(3), workflows = [workflowRow()] } = {}) {
    const [token, apiKey, key] = ['token-', 'sk_live_', 'nxr_live_'].map((prefix) => prefix + randomUUID());
    return {
      token,
      apiKey,
      key,
      credentials: { authorization: token, 'x-api-key': key },
      orkeia: orkeia.addAccount({ token, apiKey, tools }),
      nexor: nexor.addAccount({ key, workflows }),
    };
  }

  const STORE_PATH = join(scratchFolder(), 'store.sqlite');
  return { orkeia, nexor, addTeam, settings: { PORT: 0, ORKEIA_URL: orkeia.url, NEXOR_URL: nexor.url, STORE_PATH } };
}

/** Starts toolgraph against the sandbox, for one test. `logs` fills with its lines, parsed. */
async function startOnSandbox(start, settings) {
  const vendors = await startVendors();
  const logs = [];
  const logTo = { write: (line) => logs.push(JSON.parse(line)) };
  const started = await start({ ...vendors.settings, ...settings }, { logTo });
  onTestFinished(async () => {
    // Stalled calls are cut first, or closing would wait for them.
    await Promise.all([vendors.orkeia.stop(), vendors.nexor.stop()]);
    await started.close();
  });
  return { vendors, started, logs };
}

/** The sandbox and the API with no socket. */
export async function startInProcess(settings = {}) {
  const { vendors, started: toolgraph, logs } = await startOnSandbox(createToolgraph, settings);
  return { ...vendors, toolgraph, logs };
}

/** The sandbox and a server in this process. */
export async function startWorld(settings = {}) {
  const { vendors, started: server, logs } = await startOnSandbox(startServer, settings);
  const as = (headers) => clientOf(server.url, headers);

  /** A new team, and a client with its two credentials. */
  function addCaller(data = undefined) {
    const team = vendors.addTeam(data);
    return { ...team, ...as(team.credentials) };
  }

  return { ...vendors, server, logs, as, addCaller };
}
