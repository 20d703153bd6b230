import { listName } from '../../clients/sources.ts';
import { VENDOR_NAMES } from '../../domain/vendor.ts';
import { JobError } from '../exit.ts';
import { type Inventory, loadInventory } from '../inventory.ts';
import { counted, note } from '../output.ts';
import { notRead } from '../read-vendors.ts';
import { describeUnreadableValues, getValueKey, type UnreadableValue } from '../unreadable-values.ts';
import { type Baseline, toBaselineTool } from './baseline.ts';
import { readBaseline, writeBaseline } from './baseline-file.ts';
import { describeVersion1 } from './baseline-v1.ts';
import { type Comparison, compareOverTime } from './compare.ts';
import { DEFAULT_BASELINE, exists, findBaseline, isInRepository } from './find-baseline.ts';
import { withHasher } from './hasher.ts';
import { countChanges, printReport, type ReportFormat } from './report.ts';

export interface AuditOptions {
  readonly demo: boolean;
  readonly update: boolean;
  readonly baseline?: string;
  readonly failOn: 'critical' | 'warning';
  readonly format: ReportFormat;
}

const VERDICTS = { clean: 'Passed', failed: 'Failed', incomplete: 'Incomplete' };
const NO_BASELINE = `There is no ./${DEFAULT_BASELINE}, so changes are not checked. "toolgraph audit --update" writes one.`;
const UNREADABLE =
  'The rules cannot check an unreadable value in full. Correct each one, or accept it with "toolgraph audit --update".';

export async function audit(options: AuditOptions): Promise<number> {
  const { demo, update, format, baseline: path = chooseDefaultPath(options) } = options;
  const baseline = await openBaseline(path, options);
  const inventory = await loadInventory(demo);
  const unread = baseline?.vendors.filter((vendor) => !inventory.vendors.includes(vendor)) ?? [];
  const gaps = [
    ...unread.map((vendor) => `${notRead(vendor)} The baseline covers it: set that, or use another baseline.`),
    ...inventory.gaps,
  ];
  const isWhole = gaps.length === 0;
  if (update && !isWhole)
    throw new JobError([...gaps, `The read is incomplete, so ${path} was not written.`].join('\n'));

  const tools = inventory.tools.map(toBaselineTool);
  const found = await withHasher(async (hasher) => {
    const result = await compareOverTime(baseline?.tools ?? [], tools, hasher);
    if (update) await writeBaseline(path, { ...inventory, demo, tools }, hasher);
    return result;
  });
  // A tool that is missing from an incomplete read may only have been out of reach.
  const changes = baseline ? found.changes.filter(({ kind }) => isWhole || kind !== 'removed') : [];
  const comparison = { ...found, changes };

  const unreadable = describeUnreadableValues(omitAccepted(inventory.unreadableValues, baseline));
  if (update) {
    note(`Wrote ${path}.`);
    const summary = `Accepted ${summarise(inventory, comparison, baseline)}`;
    return printReport({ result: 'clean', summary, gaps, unreadableValues: unreadable, ...comparison }, format);
  }

  // An audit in the wrong folder would otherwise pass for one that found no changes.
  if (!baseline && !demo) note(NO_BASELINE);
  if (baseline?.formatVersion === 1) note(describeVersion1(path));
  const uncovered = inventory.vendors.filter((vendor) => baseline && !baseline.vendors.includes(vendor));
  note(...uncovered.map((id) => `The baseline does not cover ${VENDOR_NAMES[id]}, so its tools count as added.`));
  if (unreadable.length > 0) gaps.push(UNREADABLE);
  const result = gaps.length > 0 ? 'incomplete' : fails(comparison, options) ? 'failed' : 'clean';
  const read = summarise(inventory, comparison, baseline);
  const unchecked = baseline || demo ? '' : ' There is no baseline, so changes were not checked.';
  const summary = `${VERDICTS[result]}. Read ${isWhole ? read : `only ${toolsFrom(inventory)}, so more may be wrong.`}${unchecked}`;
  return printReport({ result, summary, gaps, unreadableValues: unreadable, ...comparison }, format);
}

/** A parent directory's baseline is not meant for the sample data, and only a repository can restore it after an update. */
function chooseDefaultPath({ demo, update }: AuditOptions): string {
  const path = demo ? undefined : findBaseline();
  if (!path || path === DEFAULT_BASELINE) return DEFAULT_BASELINE;
  if (update && !isInRepository()) {
    throw new JobError(
      `The nearest baseline, ${path}, is in no repository, so it may be another account's. Name it with --baseline, or pass --baseline ${DEFAULT_BASELINE} for a new one.`,
    );
  }
  note(`Using the baseline ${path}.`);
  return path;
}

async function openBaseline(path: string, options: AuditOptions): Promise<Baseline | undefined> {
  const { demo, update } = options;
  // Where a shell variable is empty, as in `--baseline $FILE --demo`, the next option arrives as the name.
  if (path.startsWith('-') || !path.trim()) throw new JobError('--baseline must name a file.');
  const mayBeMissing = update || options.baseline === undefined;
  if (mayBeMissing && !exists(path)) return undefined;
  const baseline = await readBaseline(path);
  if (baseline.demo === demo) return baseline;
  if (demo) throw new JobError(`${path} is a baseline of real tools. With --demo, name another with --baseline.`);
  if (!update) throw new JobError(`${path} is a baseline of the sample data. Add --demo, or replace it with --update.`);
  return undefined;
}

function omitAccepted(values: readonly UnreadableValue[], baseline: Baseline | undefined): UnreadableValue[] {
  const acceptedKeys = new Set(baseline?.unreadableValues.map(getValueKey));
  const acceptedCounts = new Map(baseline?.unreadableCounts?.map((entry) => [listName(entry), entry.count]));
  return [...Map.groupBy(values, listName)].flatMap(([list, listValues]) =>
    acceptedCounts.get(list) === listValues.length
      ? []
      : listValues.filter((value) => !acceptedKeys.has(getValueKey(value))),
  );
}

function fails({ changes, renamedWorkflows, findings }: Comparison, { failOn }: AuditOptions): boolean {
  const failing = findings.filter(({ severity }) => severity === 'CRITICAL' || failOn === 'warning');
  return changes.length + renamedWorkflows.length + failing.length > 0;
}

function summarise(inventory: Inventory, comparison: Comparison, baseline: Baseline | undefined): string {
  const { findings, acceptedFindings } = comparison;
  const critical = findings.filter(({ severity }) => severity === 'CRITICAL').length;
  const isNew = baseline ? 'new ' : '';
  const parts = [
    baseline && (countChanges(comparison) || 'no changes'),
    findings.length === 0
      ? `no ${isNew}findings`
      : `${counted(critical, `${isNew}critical finding`)} and ${counted(findings.length - critical, `${isNew}warning`)}`,
    acceptedFindings > 0 && `${counted(acceptedFindings, 'finding')} accepted before`,
  ];
  return `${toolsFrom(inventory)}: ${parts.filter(Boolean).join('; ')}.`;
}

function toolsFrom({ tools, vendors }: Inventory): string {
  return `${counted(tools.length, 'tool')} from ${vendors.map((vendor) => VENDOR_NAMES[vendor]).join(' and ')}`;
}
