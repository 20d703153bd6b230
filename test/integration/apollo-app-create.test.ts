import { expect, test } from 'vitest';
import { postsTo } from '../kit/create.ts';
import { expectTexts } from './kit/browser.ts';
import { SECRET, startFrontend } from './kit/frontends.ts';

/** No second poll comes within a test, so whatever shows does so without an event. */
async function openForm() {
  const world = await startFrontend('apollo-app', { settings: { WATCH_INTERVAL_MS: 300_000 } });
  const controls = await world.open('?sectors=legal');
  await controls.button('New tool').click();
  return { ...world, ...controls };
}

test('each error stands at its field, and nothing is sent', async () => {
  const { orkeia, button, field, fillForm } = await openForm();
  const errorAt = (label) =>
    expect.poll(() =>
      field(label).evaluate((input) => document.getElementById(input.getAttribute('aria-describedby')).textContent),
    );

  await button('Review').click();
  await errorAt('Name').toBe('The name must not be blank.');
  await errorAt('Description').toContain('must not be blank');
  await errorAt('Publisher').toContain('must not be blank');
  await errorAt('MCP address').toContain('http or https');
  await expect.poll(() => field('Name').evaluate((input) => input === document.activeElement)).toBe(true);

  await fillForm('invoice SENDER', { Description: `Use ${SECRET}` });
  await button('Review').click();
  await errorAt('Name').toMatch(/has this name.*\.$/);
  await errorAt('Description').toContain('GitHub token');
  await errorAt('Publisher').toBe('');
  expect(postsTo(orkeia)).toEqual([]);
});

test('it asks first, creates what was chosen once on a double click, and shows the tool at once', async () => {
  const { orkeia, account, dialog, button, field, fillForm, expectNames } = await openForm();
  await fillForm('Zip', { 'MCP address': 'http://example.com', 'Other environments': ' dev, qa ,' });
  await field('legal').check();
  await button('Review').dblclick();
  await expectTexts(dialog.locator('dl'), [
    expect.stringContaining('SectorslegalEnvironmentsdev, qaAgents may call itno'),
  ]);
  expect(await dialog.innerText()).toMatch(/Use HTTPS.*cannot be undone/s);
  await button('Back').click();
  await field('Let agents call it straight away').check();
  await button('Review').click();
  await button('Create').waitFor();
  expect(postsTo(orkeia)).toEqual([]);

  await button('Create').dblclick();
  await expectTexts(dialog.getByRole('heading'), ['Created']);
  await expectNames(['Zip']);
  expect(postsTo(orkeia)).toHaveLength(1);
  expect(account.tools.at(-1)).toMatchObject({ sectors: ['legal'], environments: ['dev', 'qa'], enabled: true });
});

test('after a 502 the form goes on, and will not make the same tool twice', async () => {
  const { orkeia, button, fillForm, see, expectNames } = await openForm();
  orkeia.script({ status: 502, afterWork: true }, { method: 'POST', times: 1 });
  await fillForm('First');
  await button('Review').click();
  await button('Create').click();
  await see('may or may not have been created');
  await button('Review').click();
  await see('Check the list of tools');

  await fillForm('Second');
  await button('Review').click();
  await button('Create').click();
  await expectNames(['Second']);
  expect(postsTo(orkeia)).toHaveLength(2);
});

test('when the answer to a create is lost, pressing again gives the same tool', async () => {
  const { orkeia, server, page, button, fillForm, see } = await openForm();
  await fillForm('Zip');
  await button('Review').click();
  await button('Create').waitFor();
  await page.route(server.url, async (route) => {
    if (route.request().postDataJSON()?.operationName !== 'CreateTool') return route.continue();
    await route.fetch();
    await route.abort();
  });
  await button('Create').click();
  await see('No answer came');
  await page.unrouteAll({ behavior: 'wait' });
  await button('Create').click();
  await see('is now in Orkeia');
  expect(postsTo(orkeia)).toHaveLength(1);
});
