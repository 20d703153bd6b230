export function figure(value: number, decimals = 0): string {
  return value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

export function percent(share: number): string {
  return `${figure(share * 100)}%`;
}

/** A Markdown table, padded so that it also reads in a terminal. All columns but the first align right. */
export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((title, column) =>
    Math.max(4, title.length, ...rows.map((row) => row[column]?.length ?? 0)),
  );
  const rule = widths.map((width, column) => (column ? ':'.padStart(width, '-') : '-'.repeat(width)));
  const line = (row: readonly string[]) =>
    widths.map((width, column) => (row[column] ?? '')[column ? 'padStart' : 'padEnd'](width)).join(' | ');
  return [header, rule, ...rows].map((row) => `| ${line(row)} |`).join('\n');
}
