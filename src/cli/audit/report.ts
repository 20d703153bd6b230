import { visibleJson } from '../../clients/visible.ts';
import { workflowLabel } from '../../clients/workflow-label.ts';
import { VENDOR_NAMES } from '../../domain/vendor.ts';
import { EXIT } from '../exit.ts';
import { counted, note, print } from '../output.ts';
import type { ToolName } from '../tool-name.ts';
import type { Change } from './changes.ts';
import type { Comparison, ToolFinding } from './compare.ts';
import { MARKDOWN, type Markup, TEXT } from './markup.ts';

export type ReportFormat = 'text' | 'markdown' | 'json';

/** What `--format json` prints. */
export interface Report extends Comparison {
  readonly result: 'clean' | 'failed' | 'incomplete';
  /** It holds no text of a tool's or the user's. */
  readonly summary: string;
  /** Why the result is `incomplete`. */
  readonly gaps: readonly string[];
  /** Those that the baseline does not hold. */
  readonly unreadableValues: readonly string[];
}

const CODES = { clean: EXIT.clean, failed: EXIT.failed, incomplete: EXIT.couldNotTell };
const STYLES = { added: 'green', removed: 'red', changed: 'yellow', CRITICAL: 'red', WARNING: 'yellow' } as const;
const CONCEALED = {
  changed: 'A masked or hidden value changed.',
  unknown: 'It holds a masked or hidden secret, which may have changed too.',
};

/** Prints a report, and gives its exit code. */
export async function printReport(report: Report, format: ReportFormat): Promise<number> {
  await print(`${format === 'json' ? visibleJson(report, 2) : render(report, format)}\n`);
  // Standard output may go to a file that nobody reads before the exit code.
  if (format !== 'text' || !process.stdout.isTTY) note(...report.gaps);
  return CODES[report.result];
}

export function countChanges({ changes, renamedWorkflows }: Pick<Report, 'changes' | 'renamedWorkflows'>): string {
  const parts = (['added', 'removed', 'changed'] as const).flatMap((kind) => {
    const { length } = changes.filter((change) => change.kind === kind);
    return length > 0 ? `${length} ${kind}` : [];
  });
  if (renamedWorkflows.length > 0) parts.push(`${counted(renamedWorkflows.length, 'workflow')} renamed`);
  return parts.join(', ');
}

function render(report: Report, format: 'text' | 'markdown'): string {
  const markup = format === 'text' ? TEXT : MARKDOWN;
  const { quote, label, item, heading } = markup;
  const section = (title: string, lines: string[]) => (lines.length > 0 ? [heading(title), ...lines].join('\n') : []);
  const renames = report.renamedWorkflows.map(({ before, after }) =>
    item(`${label('yellow', 'renamed')} workflow ${quote(before)} to ${quote(after)}`),
  );
  const sections = [
    section('Could not tell', report.gaps.map(quote).map(item)),
    section('Unreadable values', report.unreadableValues.map(quote).map(item)),
    section('Changes', [...renames, ...report.changes.flatMap((change) => changeLines(change, markup))]),
    section(
      'Findings',
      report.findings.flatMap((finding) => findingLines(finding, markup)),
    ),
  ].flat();
  const summary = markup.strong(report.summary);
  // A terminal is read from its last line, and a chat message, which may be cut short, from its first.
  return (format === 'text' ? [...sections, summary] : [summary, ...sections]).join('\n\n');
}

function changeLines({ kind, tool, fields, concealed }: Change, markup: Markup): string[] {
  const { quote, label, item, detail, diff } = markup;
  const lines = [item(`${label(STYLES[kind], kind)} ${toolLabel(tool, markup)}`)];
  if (concealed) lines.push(detail(CONCEALED[concealed]));
  // A new tool's fields are listed in one block, and a removed one is only named.
  if (kind === 'added') lines.push(diff(fields.flatMap(listed)));
  if (kind !== 'changed') return lines;
  for (const each of fields) {
    if (each.diff.length > 0) lines.push(detail(quote(each.field)), diff(each.diff));
    else lines.push(detail(`${quote(each.field)} changed. Its value is not shown.`));
  }
  return lines;
}

function listed({ field, diff }: Change['fields'][number]): string[] {
  const lines = diff.map((line) => line.slice(1));
  return lines.length === 1 ? [`+${field}: ${lines[0]}`] : [`+${field}:`, ...lines.map((line) => `+  ${line}`)];
}

function findingLines({ tool, severity, rule, field, line, message }: ToolFinding, markup: Markup): string[] {
  const { quote, label, item, detail } = markup;
  return [
    item(`${label(STYLES[severity], severity.toLowerCase())} ${toolLabel(tool, markup)}`),
    detail(`${quote(rule)} in ${quote(field)}${line ? `, line ${line}` : ''}: ${markup.prose(message)}`),
  ];
}

function toolLabel({ vendor, workflow, id, name }: ToolName, { quote }: Markup): string {
  // A workflow says which tool is meant better than a UUID does, and the JSON has both.
  return `${quote(name)} (${VENDOR_NAMES[vendor]}, ${quote(workflow ? workflowLabel(workflow) : id)})`;
}
