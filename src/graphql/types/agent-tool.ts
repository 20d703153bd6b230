import { type ConcealedField, listConcealedFields } from '../../catalog/concealed-fields.ts';
import { getHashFunctions, HASH_VERSION } from '../../catalog/content-hash.ts';
import { fingerprintOf } from '../../catalog/fingerprint.ts';
import { toolFindings } from '../../catalog/tool-findings.ts';
import { hostsOf } from '../../catalog/tool-hosts.ts';
import { type AgentTool, endpointOf } from '../../domain/tool.ts';
import { perVendor, VENDOR_NAMES, type Vendor } from '../../domain/vendor.ts';
import { ADAPTERS } from '../../vendors/registry.ts';
import { builder, described } from '../builder.ts';
import { FindingType } from './finding.ts';

export const VendorType = builder.enumType('ToolVendor', {
  description: 'A service that keeps tools.',
  values: described<Vendor>(
    perVendor((vendor) => `${VENDOR_NAMES[vendor]}, whose tools are of type ${ADAPTERS[vendor].kind.typeName}.`),
  ),
});

export const hashArguments = builder.args((t) => ({
  version: t.int({
    required: true,
    defaultValue: HASH_VERSION,
    description:
      'Version 1 leaves out the members of the row that are unknown or unreadable, and rounds numbers to doubles. Other rows have the same hash in both versions.',
  }),
}));

export const MASKED_DESCRIPTION =
  'The same tool as a masked response has it, for a client that needs the hashes of the original but must not receive its secrets.';

const ConcealedFieldType = builder.objectRef<ConcealedField>('ToolConcealedField').implement({
  description: "A member of the vendor's row that the API never shows, or a field with a value that masking hides.",
  fields: (t) => ({
    field: t.exposeString('field', { description: 'Its name, as findings and changes give it.' }),
    hash: t.exposeString('hash', {
      nullable: true,
      description: 'A hash of the member. Null for a field that the API shows.',
    }),
    isGuessable: t.exposeBoolean('isGuessable', {
      description: 'Whether it has a secret, such as a password, that could be guessed offline from a fast hash.',
    }),
  }),
});

export const AgentToolType = builder.interfaceRef<AgentTool>('AgentTool').implement({
  description: "What both vendors' tools have in common.",
  resolveType: ({ kind }) => kind.typeName,
  fields: (t) => ({
    id: t.exposeID('id', { description: "The vendor's own id. A WorkflowTool's is unique only within its workflow." }),
    vendor: t.expose('vendor', { type: VendorType, description: 'Where the tool is kept.' }),
    name: t.exposeString('name', { description: 'The name by which agents call it.' }),
    description: t.exposeString('description', { description: 'What it does. Empty where the vendor has none.' }),
    enabled: t.exposeBoolean('enabled', { description: 'Whether agents may call it.' }),
    endpoint: t.string({
      description: "Where calls go: a Tool's MCP address or a WorkflowTool's URL.",
      nullable: true,
      resolve: endpointOf,
    }),
    hosts: t.stringList({
      description:
        "The endpoint's host, then those of the addresses in the code. Where a template fills in a subdomain, the host is given as *.example.com.",
      resolve: (tool) => hostsOf.inSlices(tool),
    }),
    fingerprint: t.string({
      description:
        "A hash of the definition, the same on every replica. It changes when, and only when, one of the vendor's fields that the API shows does. In a masked response it is a hash of the masked tool.",
      resolve: (tool) => fingerprintOf(tool),
    }),
    contentHash: t.string({
      description:
        'A hash that is equal for copies of one tool in other workflows and accounts. It leaves out ids, createdAt, sortOrder and environments, and takes in fields that the API never shows, such as headers. In a masked response it is a hash of the masked tool.',
      args: hashArguments,
      resolve: (tool, { version }) => getHashFunctions(version).contentHash.inSlices(tool),
    }),
    concealedFields: t.field({
      description:
        "The members of the vendor's row that the API never shows, unknown and unreadable ones included, and the fields that masking would change. In a masked response it describes the masked tool.",
      type: [ConcealedFieldType],
      resolve: (tool) => listConcealedFields.inSlices(tool),
    }),
    findings: t.field({
      description: 'What in the definition deserves a look.',
      type: [FindingType],
      resolve: (tool) => toolFindings.inSlices(tool),
    }),
  }),
});
