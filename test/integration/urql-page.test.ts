import { expect, test } from 'vitest';
import { postsTo } from '../kit/create.ts';
import { holdReplies } from '../kit/vendor-calls.ts';
import { expectTexts } from './kit/browser.ts';
import { SCRIPT, startFrontend, toolNamed } from './kit/frontends.ts';

const [ORKEIA, NEXOR] = [
  ['Invoice sender', SCRIPT],
  ['book_call', 'find_invoice'],
];

test('urql runs a deferred query, a create that cannot be doubled, and the subscription', async () => {
  const { open, nexor, orkeia, workflows } = await startFrontend('urql-page');
  const release = holdReplies(nexor);
  const { page, expectNames, see } = await open();
  await expectNames(ORKEIA);
  release();
  await expectNames([...ORKEIA, ...NEXOR]);

  page.once('dialog', (question) => question.dismiss());
  await page.getByRole('button').click();
  page.on('dialog', (question) => question.accept());
  orkeia.script({ status: 403 }, { method: 'POST', times: 1 });
  await page.getByRole('button').click();
  await expectTexts(page.locator('output'), [expect.stringContaining('Orkeia')]);
  await page.getByRole('button').dblclick();
  await see('Created TOOL_900001');
  await page.reload();
  await page.getByRole('button').click();
  await see('has this name');
  expect(postsTo(orkeia), 'the 403, and one that worked').toHaveLength(2);

  workflows[1].tools = [{ ...workflows[1].tools[0], name: 're\u202Enamed' }];
  await expectNames([...ORKEIA, 'Meeting room finder', 'book_call', 're[U+202E]named']);
});

test('after an unknown outcome, another press sends nothing and says to check the list', async () => {
  const { open, orkeia } = await startFrontend('urql-page');
  const { page, see } = await open();
  page.on('dialog', (question) => question.accept());
  orkeia.script({ status: 502 }, { method: 'POST', times: 1 });

  await page.getByRole('button').click();
  await see('may or may not have created');
  await page.getByRole('button').click();

  await see('Check the list of tools');
  expect(postsTo(orkeia)).toHaveLength(1);
});

test('it misses no change behind a slow vendor, and warns of an unreadable row', async () => {
  const { open, nexor, account } = await startFrontend('urql-page');
  const { expectNames, see } = await open();
  await expectNames([...ORKEIA, ...NEXOR]);
  nexor.script({ delayMs: 900 });
  for (const added of [['First'], ['First', 'Second']]) {
    account.tools = [...account.tools, toolNamed(added.at(-1))];
    await expectNames([...ORKEIA, ...added, ...NEXOR]);
  }
  account.tools = [...account.tools, { name: 'No id' }];
  await see('1 could not be read');
});

test('it says when the server is gone, and catches up when it is back', async () => {
  const { open, server, account } = await startFrontend('urql-page');
  const { page, expectNames, see } = await open();
  await expectNames([...ORKEIA, ...NEXOR]);
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    await server.stop(signal);
    await see('Not connected');
    account.tools = [toolNamed(signal)];
    await server.start();
    await expectNames([signal, ...NEXOR]);
    await expectTexts(page.locator('[role=alert]'), ['']);
  }
});
