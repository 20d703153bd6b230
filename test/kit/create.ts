export const CREATE = `mutation Create($input: CreateToolInput!, $idempotencyKey: ID, $dryRun: Boolean, $rejectOn: [String!]) {
  createTool(input: $input, idempotencyKey: $idempotencyKey, dryRun: $dryRun, rejectOn: $rejectOn) {
    tool { id }
    userErrors { field message }
  }
}`;

/** A valid input with no optional field. */
export function toolInput(fields = {}) {
  return {
    name: 'Room finder',
    description: 'Finds a free meeting room.',
    sectors: ['operations'],
    publisher: 'Facilities',
    enabled: true,
    environments: ['prod'],
    ...fields,
  };
}

export function create(caller, { input = toolInput(), ...variables } = {}, options = undefined) {
  return caller.query(CREATE, { input, ...variables }, options);
}

export function postsTo(orkeia) {
  return orkeia.calls.filter(({ method }) => method === 'POST');
}

export function getToolId(result) {
  return result.data.createTool?.tool?.id;
}
