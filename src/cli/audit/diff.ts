import { VENDOR_NAMES, VENDORS } from '../../domain/vendor.ts';
import { JobError } from '../exit.ts';
import { counted, note } from '../output.ts';
import { describeUnreadableValues } from '../unreadable-values.ts';
import type { Baseline } from './baseline.ts';
import { readBaseline } from './baseline-file.ts';
import { describeVersion1 } from './baseline-v1.ts';
import { compareAccounts } from './compare.ts';
import { withHasher } from './hasher.ts';
import { countChanges, printReport, type ReportFormat } from './report.ts';

export async function diff(first: string, second: string, { format }: { format: ReportFormat }): Promise<number> {
  const [a, b] = [await readBaseline(first), await readBaseline(second)];
  if (a.demo !== b.demo) {
    const [sample, real] = a.demo ? [first, second] : [second, first];
    throw new JobError(`${sample} is a baseline of the sample data, and ${real} one of real tools.`);
  }
  const inOne = VENDORS.filter((vendor) => a.vendors.includes(vendor) !== b.vendors.includes(vendor));
  const gaps = inOne.map(
    (vendor) =>
      `${a.vendors.includes(vendor) ? second : first} does not cover ${VENDOR_NAMES[vendor]}, so those tools were not compared.`,
  );
  const comparable = ({ tools }: Baseline) => tools.filter(({ vendor }) => !inOne.includes(vendor));
  const [before, after] = [comparable(a), comparable(b)];
  const differences = await withHasher((hasher) => compareAccounts(before, after, hasher));
  // Where version 1 salted a hash with a name that is masked today, the hash proves neither a change nor its absence.
  const changes = differences.filter(({ fields, concealed }) => fields.length > 0 || concealed !== 'unknown');
  const uncomparedCount = differences.length - changes.length;
  if (uncomparedCount > 0)
    gaps.push(`The secrets of ${counted(uncomparedCount, 'tool')} cannot be compared across format versions.`);
  const found = { changes, renamedWorkflows: [], findings: [], acceptedFindings: 0 };

  const result = gaps.length > 0 ? 'incomplete' : found.changes.length > 0 ? 'failed' : 'clean';
  const unreadableValues = [
    ...new Set([a, b].flatMap((baseline) => describeUnreadableValues(baseline.unreadableValues))),
  ];
  const version1Paths = new Set([first, second].filter((_, index) => [a, b][index]?.formatVersion === 1));
  note(...version1Paths.values().map(describeVersion1));
  const same = version1Paths.size > 0 ? 'The same in what format version 1 covers' : 'The same';
  const verdict = { clean: same, failed: 'Different', incomplete: 'Incomplete' }[result];
  const compared = `Compared ${counted(before.length, 'tool')} with ${counted(after.length, 'tool')}`;
  const summary = `${verdict}. ${compared}: ${countChanges(found) || 'no differences'}.`;
  return printReport({ result, summary, gaps, unreadableValues, ...found }, format);
}
