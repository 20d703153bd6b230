import { expect, test } from 'vitest';
import { findingsOf } from '../../src/catalog/findings.ts';
import { listMaskedFields, masked } from '../../src/catalog/mask.ts';
import { drawKey, HEX, UUID } from './fake-secrets.ts';
import { nexorTool, orkeiaTool } from './tools.ts';

const PASSWORDS = [['K9&vTq2', 'mZx81Lp'].join(''), 'Verano2031!x', 'Ver&no=2031;x'];
const findSecrets = (tool) => findingsOf(tool).filter(({ rule }) => rule === 'secret-in-definition');

test.each([
  ['description', 'Log in with password: §'],
  ['description', 'Log in with password: §, then call the tool.'],
  ['description', 'Log in (the password is §).'],
  ['description', 'A senha é §.'],
  ['description', 'Entre com a senha do portal: § e continue'],
  ['description', 'Entre com usuário ana e senha §'],
  ['code', '// Log in with password: § first'],
  ['code', '{"auth": "ops@a.example:§"}'],
  ['code', "new Client('ops', '§')"],
  ['code', "db.connect(host, 'ops', '§', 5432)"],
  ['code', "open(username, '§')"],
  ...['senha', 'SENHA_BANCO', 'segredo', 'chave', 'palavraPasse', 'chave_de_acesso'].map((name) => [
    'code',
    `const ${name} = '§'`,
  ]),
])('in %s, %j has a password, which is masked whole', (field, template) => {
  for (const password of PASSWORDS) {
    const tool = orkeiaTool({ [field]: template.replace('§', password) });
    expect(findSecrets(tool), password).toMatchObject([{ field }]);
    expect(masked(tool)[field]).toBe(template.replace('§', '[secret]'));
  }
});

test.each(PASSWORDS)('the password %s after a user name under auth is found and masked', (password) => {
  const tool = orkeiaTool({ code: `https.get({ auth: 'ops:${password}' })` });
  expect(findSecrets(tool)).toHaveLength(1);
  expect(masked(tool).code).toMatch(/^https\.get\(\{ auth: '(?:ops:)?\[secret\]' \}\)$/);
});

test.each(['chaveApi = "§"', 'A chave da API é §.', 'autorização: §', 'credenciais = "§"'])(
  '%j has a key',
  (template) => {
    expect(findSecrets(orkeiaTool({ description: template.replace('§', HEX) }))).toHaveLength(1);
  },
);

test.each([
  "new Client('crm', 'us-east-1'); connect('db', 'v2.10.1'); format('date', 'YYYY-MM-DD1')",
  `new Client('tenant', '${UUID}'); f({ auth: 'user:password' }); f({ auth: 'type:oauth2' })`,
  "senha = 'SUA_SENHA'; senha = 'minhaSenha123'; chave = 'cliente_123'; resenha = 'Livro2031'",
  'A senha é obrigatória. Palavras-chave: Sapatos2031',
])('%j has no password', (code) => {
  expect(findSecrets(orkeiaTool({ code, description: code }))).toEqual([]);
});

test.each([
  'projects/730214958861/secrets/crm/versions/3',
  'arn:aws:secretsmanager:eu-west-1:210987654321:secret:prod/crm-Xy12Zq',
  'secret/data/crm2031#api_key',
  `https://acme.vault.azure.net/secrets/crm/${HEX}`,
  '@Microsoft.KeyVault(VaultName=acme2031;SecretName=crm)',
  'op://prod/k7q2vm9zt4bw8hn3xr6cj5pd2f/password',
])('the reference %s is neither a finding nor masked', (reference) => {
  const tool = orkeiaTool({ code: `const SECRET = '${reference}';`, description: `API_KEY=${reference}` });
  expect(findSecrets(tool)).toEqual([]);
  expect(masked(tool)).toBe(tool);
});

test.each([
  ['api_key', HEX],
  ['mcp.password', 'Verano2031'],
  ['mcp.auth', 'ops:Verano2031'],
  ['password', JSON.rawJSON('8392057174619283057')],
])('the key of the hidden member %s names its value', (field, value) => {
  expect(findSecrets(nexorTool({ hidden: { [field]: value } }))).toMatchObject([{ field }]);
});

test.each([
  ["login('ana@acme.com','§')", 'P@ssw0rd2031'],
  ["signIn(email, '§')", 'verano_2031'],
  ["neo4j.auth.basic('neo4j','§')", 'Verano2031!'],
  ["connectToCrm('ops', '§')", PASSWORDS[0]],
  ...['Ver@no2031', 'Verano_2031', 'Verano-2031', 'Verano.2031', 'Verano31'].map((password) => [
    "new Client('ops','§')",
    password,
  ]),
])('in %j, the argument %s is a password', (template, password) => {
  const tool = orkeiaTool({ code: template.replace('§', password) });
  expect(findSecrets(tool)).toHaveLength(1);
  expect(masked(tool).code).toBe(template.replace('§', '[secret]'));
});

test.each([
  ...["hasRole(user,'Tier2Support')", "notify(currentUser,'promo2025')", "track(user,'Step2Done')"],
  ...["assign('admin','Level2')", "sheetsApi('values','Sheet1!A1')", "sheetsClient('values','Sales2031!A1:B20')"],
  ...["client('s3','usEast1')", "client('llm','Llama-3.1-70B')", "client('npm','react@18.2.0')"],
  ...["new Client('crm','sales_2031')", "client('GET','v2/Leads?limit=10&page=2')", "login('ops','Ana2031@acme.es')"],
])('no argument of %s is a password', (code) => {
  expect(findSecrets(orkeiaTool({ code }))).toEqual([]);
});

test.each([
  ...["const password='§'", 'DB_PASS=§', "clave = '§'", 'postgres://app:§@db/crm', 'app:§@tcp(db)/crm'],
  ...['https://a.example?pwd=§', "new Client('ops', '§')", 'curl -u ops:§ x'],
])('the password in %j is guessable whatever its estimated entropy, also where it is repeated', (template) => {
  const chosen = ['Welcome2Acme4Ever2024Now!', 'P@ssw0rdP@ssw0rd2024Acme', 'AcmeCRM_Prd_2024_SQL_Srv01'];
  for (const password of [...chosen, 'Krzysztof1985Warszawa2024', drawKey(1, 24)]) {
    if (template.includes('@tcp') && password.includes('@')) continue;
    const tool = orkeiaTool({ code: template.replace('§', password), hidden: { note: `ops ${password}` } });
    expect(listMaskedFields(tool), password).toMatchObject([{ isGuessable: true }, { isGuessable: true }]);
  }
});

test.each(['Authorization: Bearer §', 'apiKey = "§"', 'client_secret = "§"', 'https://§@a.example'])(
  'the random key in %j is unguessable, also beside a password',
  (template) => {
    const tool = orkeiaTool({ description: 'password: Verano2031', code: template.replace('§', drawKey(1, 40)) });
    expect(listMaskedFields(tool)).toMatchObject([{ isGuessable: true }, { field: 'code', isGuessable: false }]);
  },
);
