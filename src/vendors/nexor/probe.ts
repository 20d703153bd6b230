import { Failure, keepFailure } from '../../domain/failure.ts';
import type { UpstreamClient } from '../../upstream/client.ts';
import { assumption, countRows, SIGNED_IN, tally, type Verdict } from '../verdicts.ts';
import { nexorTools, nexorWorkflows } from './sources.ts';
import { createPageRoute, getRowCount } from './workflow-page.ts';

export async function* probeNexor(client: UpstreamClient): AsyncGenerator<Verdict> {
  const envelope = 'GET /workflows answers {success, workflows}';
  const first = await client.read(createPageRoute()).catch(keepFailure);
  if (first instanceof Failure && first.code === 'UPSTREAM_INVALID_RESPONSE') yield assumption(envelope, false);
  if (first instanceof Failure) throw first;
  yield SIGNED_IN;
  yield assumption(envelope, true);

  const paging = 'GET /workflows pages with limit and offset';
  const all = await nexorWorkflows.read(client).catch(keepFailure);
  const isPaged = all instanceof Failure || getRowCount(all.value) > getRowCount(first.value);
  yield assumption(paging, !(all instanceof Failure), isPaged ? undefined : 'the first page holds every workflow');
  if (all instanceof Failure) throw all;
  yield* countRows([all.value], 'workflows');

  const outcomes = await Promise.all(all.value.rows.map(({ id }) => nexorTools(id).read(client).catch(keepFailure)));
  const lists = outcomes.flatMap((outcome) => (outcome instanceof Failure ? [] : outcome.value));
  yield* tally(
    'FAILED',
    outcomes.flatMap((outcome) =>
      outcome instanceof Failure ? `A workflow's tools: ${outcome.code}: ${outcome.message}` : [],
    ),
  );
  yield* countRows(lists, 'tools');
  const hidden = new Set(lists.flatMap(({ rows }) => rows.flatMap((tool) => Object.keys(tool.hidden ?? {}))));
  const text =
    hidden.size > 0
      ? `Rows also have ${[...hidden].sort().join(', ')}. These are checked and hashed, and never shown.`
      : 'No row has headers, query_parameters or parameters, so a secret kept in those cannot be found.';
  if (lists.some(({ rows }) => rows.length > 0)) yield { state: 'ok', text };

  // Nothing here depends on it, since a tool is known by its workflow and id together. A client's cache might.
  const ids = lists.flatMap(({ rows }) => rows.map(({ id }) => id));
  const ownIds = assumption(
    "each workflow's copy of a tool has its own id",
    new Set(ids).size === ids.length,
    lists.length < 2 ? 'it needs two workflows' : undefined,
  );
  yield ownIds.state === 'FAILED'
    ? { state: 'warning', text: `${ownIds.text} Key client caches on workflowId and id.` }
    : ownIds;
}
