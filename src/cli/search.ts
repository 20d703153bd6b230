import stringWidth from 'string-width';
import { foldCopies } from '../clients/copies.ts';
import { NOT_SEARCHED_IN_FULL } from '../clients/sources.ts';
import { visibleJson, visibleLine } from '../clients/visible.ts';
import { workflowLabel } from '../clients/workflow-label.ts';
import { VENDOR_NAMES } from '../domain/vendor.ts';
import { EXIT, JobError } from './exit.ts';
import { SearchDocument, type SearchQuery, type SearchQueryVariables } from './generated/operations.ts';
import { counted, note, paint, print, shortened } from './output.ts';
import { gapsIn, readMasked, withVendors } from './read-vendors.ts';
import type { Session } from './session.ts';
import { describeUnreadableValues, listUnreadableValues } from './unreadable-values.ts';

export interface SearchOptions {
  readonly demo: boolean;
  readonly format: 'text' | 'json';
  readonly limit: number;
}

type Edge = NonNullable<SearchQuery['toolCatalog']>['edges'][number];
type Row = ReturnType<typeof rowOf>;

const WORKFLOWS_NAMED = 3;
/** Later pages are answered from the replies that the first one read. */
const settings = { CACHE_TTL_SECONDS: 86_400 };

export async function search(words: readonly string[], { demo, format, limit }: SearchOptions): Promise<number> {
  const text = words.join(' ').trim();
  if (!text) throw new JobError('There is nothing to search for. Give a word or a sentence.');
  const { rows, ...found } = await withVendors({ demo, settings }, (session) => find(session, text, limit));
  const { totalCount, gaps, unreadableValues } = found;
  const complete = gaps.length === 0;
  const shown = rows.reduce((sum, { copies }) => sum + copies.length, 0);

  await print(format === 'json' ? `${visibleJson({ complete, ...found, tools: rows }, 2)}\n` : table(rows));
  if (shown < totalCount) note(`${counted(totalCount - shown, 'more tool')} matched. Raise --limit to see more.`);
  note(...unreadableValues);
  if (complete && totalCount === 0) note('No tool matches.');
  if (!complete) note(...gaps, 'The search is incomplete, so other tools may match.');
  return complete ? EXIT.clean : EXIT.couldNotTell;
}

async function find(session: Session, search: string, limit: number) {
  const edges: Edge[] = [];
  for (let after: string | null = null; ;) {
    const variables: SearchQueryVariables = { search, vendors: [...session.vendors], after };
    const result = await readMasked(session, { query: SearchDocument, variables });
    const page = result.data?.toolCatalog;
    const gaps = gapsIn(result, page?.sources ?? []);
    if (!page) throw new JobError(gaps.join('\n'));
    edges.push(...page.edges);
    const groups = foldCopies(edges, ({ node }) => node.contentHash);

    // Copies have one score and one name, so none can follow a tool that ranks lower under another name.
    const isFilled = groups.length > limit && edges.at(-1)?.node.name !== groups[limit - 1]?.[0].node.name;
    // A failure is never cached, so another page would read that list again.
    if (isFilled || !page.pageInfo.hasNextPage || page.sources.some(({ error }) => error)) {
      if (!page.complete && gaps.length === 0) gaps.push(NOT_SEARCHED_IN_FULL);
      const unreadableValues = describeUnreadableValues(listUnreadableValues(page.sources));
      const read = { vendors: session.vendors, gaps, unreadableValues };
      return { ...read, totalCount: page.totalCount, rows: groups.slice(0, limit).map(rowOf) };
    }
    after = page.pageInfo.endCursor;
  }
}

function rowOf(group: [Edge, ...Edge[]]) {
  const [{ node, matchesAllWords }] = group;
  const { vendor, name, description, enabled, endpoint } = node;
  const copies = group.map(({ node: copy }) => ({ id: copy.id, workflow: 'workflow' in copy ? copy.workflow : null }));
  return { vendor, name, description, enabled, endpoint, matchesAllWords, copies };
}

function table(rows: readonly Row[]): string {
  const cells = rows.map((row) => ({
    row,
    name: visibleLine(shortened(row.name, 60)),
    place: visibleLine(placeOf(row)),
  }));
  const widest = (column: 'name' | 'place'): number =>
    cells.reduce((width, cell) => Math.max(width, stringWidth(cell[column])), 0);
  const [nameWidth, placeWidth] = [widest('name'), widest('place')];
  const padded = (text: string, width: number): string => text + ' '.repeat(width + 2 - stringWidth(text));
  const room =
    process.stdout.isTTY && process.stdout.columns ? process.stdout.columns - nameWidth - placeWidth - 4 : 200;

  const lines = cells.map(({ row, name, place }) => {
    const about = visibleLine(`${row.enabled ? '' : '(disabled) '}${row.description}`.replace(/\s+/g, ' ').trim());
    const head = paint('bold', padded(name, nameWidth)) + paint('cyan', padded(place, placeWidth));
    // Where the columns leave a terminal no room, the description gets a line of its own.
    const isBeside = room >= 30 || !about;
    return (
      head + (isBeside ? shortened(about, room) : `\n  ${shortened(about, process.stdout.columns - 2)}`)
    ).trimEnd();
  });
  const firstNear = rows.findIndex(({ matchesAllWords }) => !matchesAllWords);
  const heading =
    firstNear === 0 ? 'No tool has every word. These are near matches:' : '\nNear matches, which lack a word:';
  if (firstNear >= 0) lines.splice(firstNear, 0, paint('yellow', heading));
  return lines.map((line) => `${line}\n`).join('');
}

function placeOf({ vendor, copies }: Row): string {
  const workflows = copies.flatMap(({ workflow }) => (workflow ? shortened(workflowLabel(workflow), 40) : []));
  if (workflows.length === 0) return VENDOR_NAMES[vendor] + (copies.length > 1 ? ` (${copies.length} copies)` : '');
  const more = workflows.length > WORKFLOWS_NAMED ? ` and ${workflows.length - WORKFLOWS_NAMED} more` : '';
  return `${VENDOR_NAMES[vendor]}: ${workflows.sort().slice(0, WORKFLOWS_NAMED).join(', ')}${more}`;
}
