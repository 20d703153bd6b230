import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { EXIT } from './exit.ts';
import { print } from './output.ts';
import { runJob, runService, runWithoutEnvFile } from './run.ts';

const ABOUT = `
Credentials are ORKEIA_TOKEN and NEXOR_API_KEY, and either alone is fine. They and all other
settings come from the environment and, except for mcp, diff and schema, from ./.env. Add
--demo to try a job on sample data.

Exit codes: 0 for clean; 1 for differences, failing findings or GraphQL errors; 2 for
"could not tell".

Examples:
  toolgraph search --demo invoice
  toolgraph audit --help

The manual is in ${fileURLToPath(new URL('../../docs', import.meta.url))}: start with command.md and settings.md.`;

const REPORT_FORMATS = ['text', 'markdown', 'json'];

/** Returns the exit code. Each command loads only what it needs. */
export async function runCommand(args: string[]): Promise<number> {
  let code: number = EXIT.clean;
  let helpText = '';
  const program = new Command('toolgraph')
    // The help and the version go through `print`, which reports a failed write.
    .configureOutput({
      writeOut: (text) => {
        helpText += text;
      },
    })
    .description('Search, audit and serve the AI-agent tools in Orkeia and Nexor.')
    .version(createRequire(import.meta.url)('../../package.json').version, '-v, --version', 'show the version')
    .helpOption('-h, --help', 'show this text')
    .helpCommand('help [command]', "show a command's options and examples")
    .addHelpText('after', ABOUT)
    .showHelpAfterError('Add --help for the usage.')
    .allowExcessArguments()
    .hook('preAction', (_, command) => refuseExtra(command))
    .exitOverride();

  const add = (usage: string, description: string, ...examples: string[]): Command =>
    program
      .command(usage)
      .description(description)
      .addHelpText('after', ['\nExamples:', ...examples].join('\n  '));
  const addJob: typeof add = (...parts) => add(...parts).option('--demo', 'use sample data, with no keys', false);
  const action =
    <Args extends unknown[]>(run: typeof runJob, work: (...args: Args) => Promise<number>) =>
    async (...given: Args): Promise<void> => {
      code = await run(() => work(...given));
    };

  addJob(
    'search <words...>',
    'find the tools that best match words or a sentence',
    'toolgraph search resend an invoice',
  )
    .addOption(format(['text', 'json']))
    .addOption(jsonFlag())
    .option('--limit <rows>', 'the most rows to print', wholeNumber, 20)
    .action(action(runJob, async (words, options) => (await import('./search.ts')).search(words, options)));

  addJob(
    'export',
    'print every tool, with its workflow, hosts and findings',
    'toolgraph export --format csv > tools.csv',
  )
    .addOption(format(['csv', 'json']))
    .addOption(jsonFlag())
    .action(action(runJob, async (options) => (await import('./export.ts')).exportTools(options)));

  addJob(
    'audit',
    'report findings, and what changed since the baseline',
    'toolgraph audit --fail-on warning',
    'toolgraph audit --update',
    'toolgraph audit --baseline production.lock --format markdown',
  )
    .option('--update', "approve today's state by writing the baseline", false)
    .option('--baseline <file>', 'the baseline (default: ./toolgraph.lock, if it exists)')
    .addOption(choice('--fail-on <severity>', 'the least severe finding that fails', ['critical', 'warning']))
    .addOption(format(REPORT_FORMATS))
    .addOption(jsonFlag())
    .action(action(runJob, async (options) => (await import('./audit/audit.ts')).audit(options)));

  add('diff <a> <b>', 'compare the tools of two baselines by content', 'toolgraph diff staging.lock production.lock')
    .addOption(format(REPORT_FORMATS))
    .addOption(jsonFlag())
    .option('--demo', 'changes nothing, as only the two files are read')
    .action(action(runWithoutEnvFile, async (a, b, options) => (await import('./audit/diff.ts')).diff(a, b, options)));

  addJob(
    'query <file>',
    'run a GraphQL operation from a file, or from standard input with -',
    "echo '{ tools { name } }' | toolgraph query -",
    `toolgraph query search.graphql --variables '{"search": "invoice"}'`,
  )
    .option('--variables <json|file>', 'a JSON object, or a file that holds one', collectValues)
    .option('--operation-name <name>', 'which to run, where the file has several')
    .action(action(runJob, async (file, options) => (await import('./query.ts')).query(file, options)));

  // An assistant starts this in whatever folder is open, whose .env could send the user's keys to any address.
  addJob('mcp', 'serve MCP to an assistant, on standard input and output', 'toolgraph mcp --demo').action(
    action(runWithoutEnvFile, async (options) => (await import('./mcp.ts')).mcp(options)),
  );
  add('serve', 'serve the API over the real vendors', 'PORT=8080 toolgraph serve').action(
    action(runService, async () => (await import('./serve.ts')).serve()),
  );
  add('demo', 'serve it over a local imitation of both, with sample data', 'toolgraph demo').action(
    action(runService, async () => (await import('./demo.ts')).demo()),
  );
  add(
    'check',
    'try your credentials against the vendors, with reads only',
    'NEXOR_API_KEY=nxr_… toolgraph check',
  ).action(action(runService, async () => (await import('./check.ts')).check()));
  add('schema', 'print the schema', 'toolgraph schema --subgraph > toolgraph.graphql')
    .option('--subgraph', 'with its federation directives')
    .action(action(runWithoutEnvFile, async (options) => (await import('./schema.ts')).schema(options)));

  try {
    assertValidEncoding(args, program);
    await program.parseAsync(args.length > 0 ? commandFirst(args, program) : ['--help'], { from: 'user' });
    return code;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode !== 0) return EXIT.couldNotTell;
    return runWithoutEnvFile(() => print(helpText).then(() => EXIT.clean));
  }
}

/** Node decodes arguments leniently, so U+FFFD is the only sign of invalid bytes. An argument may hold a secret. */
function assertValidEncoding(args: readonly string[], program: Command): void {
  const index = args.findIndex((arg) => arg.includes('\ufffd'));
  if (index >= 0)
    program.error(`error: Argument ${index + 1} is not valid UTF-8. Set the terminal or script to UTF-8.`);
}

/** Lets a flag come before the command, as in `toolgraph --demo audit`, and the command be in any letter case. */
function commandFirst(args: readonly string[], program: Command): string[] {
  const options = program.commands.flatMap(({ options }) => options);
  const isValue = (at: number): boolean => options.some(({ required, long }) => required && long === args[at - 1]);
  const at = args.findIndex((arg, index) => !arg.startsWith('-') && !isValue(index));
  if (at < 0) return [...args];
  const [name, rest] = [String(args[at]).toLowerCase(), args.toSpliced(at, 1)];
  if (name === 'help') return commandFirst([...rest, '--help'], program);
  // Beside `--help`, Commander would show the usage and not say that the command is mistyped.
  return program.commands.some((command) => command.name() === name) ? [name, ...rest] : [name];
}

/** Commander's own message only counts the arguments. */
function refuseExtra(command: Command): void {
  const { args, registeredArguments: expected } = command;
  const extra = expected.at(-1)?.variadic ? undefined : args[expected.length];
  if (extra !== undefined) command.error(`error: '${extra}' is one argument too many for '${command.name()}'`);
}

function format(choices: readonly string[]): Option {
  return choice('--format <format>', 'what to print', choices);
}

function jsonFlag(): Option {
  return new Option('--json', 'the same as --format json').implies({ format: 'json' });
}

/** The first choice is the default. */
function choice(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices).default(choices[0]);
  const { parseArg } = option;
  return option.argParser((value, previous) => parseArg?.(value.trim().toLowerCase(), previous));
}

function collectValues(value: string, previous: readonly string[] = []): string[] {
  return [...previous, value];
}

function wholeNumber(text: string): number {
  if (!/^\s*[1-9]\d*\s*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}
