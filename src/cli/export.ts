import { stringify } from 'csv-stringify/sync';
import { visible, visibleJson } from '../clients/visible.ts';
import { VENDOR_NAMES } from '../domain/vendor.ts';
import { EXIT, JobError } from './exit.ts';
import { type InventoryTool, loadInventory } from './inventory.ts';
import { note, print, shortened } from './output.ts';
import { nameOf } from './tool-name.ts';
import { describeUnreadableValues } from './unreadable-values.ts';

export interface ExportOptions {
  readonly demo: boolean;
  readonly format: 'csv' | 'json';
}

const COLUMNS: Record<string, (tool: InventoryTool) => string> = {
  vendor: ({ vendor }) => VENDOR_NAMES[vendor],
  workflow: ({ workflow }) => workflow?.name ?? '',
  name: ({ name }) => name,
  description: ({ fields }) => fields.description,
  enabled: ({ isEnabled }) => String(isEnabled),
  endpoint: ({ endpoint }) => endpoint ?? '',
  hosts: ({ hosts }) => hosts.join(', '),
  severity: ({ findings }) => findings[0]?.severity.toLowerCase() ?? '',
  findings: ({ findings }) => [...new Set(findings.map(({ rule, field }) => `${rule} in ${field}`))].join(', '),
  id: ({ id }) => id,
  workflowId: ({ workflow }) => workflow?.id ?? '',
};

/** Excel's cells hold 32,767 characters, and a longer one spills into the next row. */
const MAX_CELL_LENGTH = 32_000;
/**
 * The library guards a cell's first character. But a spreadsheet may trim spaces, and where it expects semicolons or
 * tabs it ignores our quotes, and starts a cell after each of those and on each line. A list's `- item` is left alone.
 */
const INNER_FORMULA = /(^\s+(?=[=+@-])|[;\t\n][ "]*(?==|[+@-](?! +\p{L}[^\n|!(]{0,500}(?:\n|$))))/gu;

export async function exportTools({ demo, format }: ExportOptions): Promise<number> {
  const { tools, gaps, unreadableValues } = await loadInventory(demo);
  // A file is passed on without its exit code, so one with tools missing would pass for the whole.
  if (gaps.length > 0) throw new JobError([...gaps, 'The read is incomplete, so nothing was exported.'].join('\n'));
  note(...describeUnreadableValues(unreadableValues));
  await print(format === 'csv' ? csvOf(tools) : `${visibleJson(tools.map(jsonOf), 2)}\n`);
  return EXIT.clean;
}

function csvOf(tools: readonly InventoryTool[]): string {
  const cell = (text: string): string =>
    shortened(visible(text.replace(/\r\n?/g, '\n')).replace(INNER_FORMULA, "$1'"), MAX_CELL_LENGTH);
  const rows = tools.map((tool) => Object.values(COLUMNS).map((column) => cell(column(tool))));
  // Without the byte order mark, Excel reads the file in the system's code page.
  const options = { bom: true, escape_formulas: true, quoted_match: /[\n;\t]/, record_delimiter: 'windows' };
  return stringify([Object.keys(COLUMNS), ...rows], options);
}

function jsonOf(tool: InventoryTool) {
  const { isEnabled: enabled, endpoint, hosts, findings, fields } = tool;
  return { ...nameOf(tool), enabled, ...fields, endpoint, hosts, findings };
}
