import type { Span } from './secret.ts';

const { raw } = String;
const NAME = raw`[\w.-]{1,255}`;
const PATH = raw`[\w./+@-]{1,512}`;

/** Each says where a secret manager keeps a secret. It is of no use without access to that manager. */
const REFERENCE_FORMATS = [
  // Google Cloud: `projects/730214958861/secrets/crm/versions/3`.
  raw`projects/${NAME}/(?:locations/${NAME}/)?(?:secrets/${NAME}(?:/versions/\w{1,20})?|keyRings/${PATH})`,
  // AWS: `arn:aws:secretsmanager:eu-west-1:210987654321:secret:crm-Xy12Zq`.
  raw`arn:aws[a-z-]{0,10}:(?:secretsmanager|ssm|kms):[\w-]{0,30}:\d{0,12}:[\w./+@:-]{1,512}`,
  // CloudFormation, Serverless and Bank-Vaults: `secretsmanager:prod/crm`, `ssm:/prod/crm`, `vault:kv/crm#key`.
  raw`(?:secretsmanager|ssm(?:-secure)?|vault):(?!//)/?${NAME}/${PATH}(?:[:#]${NAME}){0,4}`,
  // Vault's key-value engine: `secret/data/crm#api_key`.
  raw`(?:secrets?|kv(?:-?v?2)?)/(?:data/${PATH}(?:#${NAME})?|${PATH}#${NAME})`,
  // Azure Key Vault: `https://acme.vault.azure.net/secrets/crm/<version>`.
  raw`(?:https://)?[\w-]{1,24}\.vault\.azure\.(?:net|cn)/(?:secrets|keys|certificates)/${NAME}(?:/[\da-f]{32})?`,
  // Azure App Service: `@Microsoft.KeyVault(VaultName=acme;SecretName=crm)`.
  raw`@Microsoft\.KeyVault\([^\s()]{1,512}\)`,
  // 1Password, Keeper, Doppler, vals and others: `op://prod/crm/password`, `ref+awssecrets://prod/crm`.
  raw`(?:op|sm|keeper|doppler|infisical|berglas|vault|ref\+[a-z]{2,20})://${PATH}(?:#/?${NAME})?`,
  // Oracle Cloud: `ocid1.vaultsecret.oc1.iad.<id>`.
  raw`ocid1\.vaultsecret\.${NAME}`,
];
const REFERENCE = new RegExp(raw`(?<![\w-])(?:${REFERENCE_FORMATS.join('|')})`, 'g');

/** Those of `spans` that do not start inside a reference to a secret manager, in order of their starts. */
export function excludeReferences<T extends Span>(text: string, spans: T[]): T[] {
  if (spans.length === 0) return spans;
  REFERENCE.lastIndex = 0;
  let reference = REFERENCE.exec(text);
  return spans
    .sort((a, b) => a.start - b.start)
    .filter(({ start }) => {
      while (reference && REFERENCE.lastIndex <= start) reference = REFERENCE.exec(text);
      return !reference || start < reference.index;
    });
}
