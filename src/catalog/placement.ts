const PLACEMENT_FIELDS = /^(?:_?id|createdAt|sort_?order|environments?)$/i;
/** For example `workflow_id` or `accountId`. */
const OWNER_ID = /^(?:workflow|account|org|organization|tenant|team|user|owner|project|workspace)_?id$/i;
/** For example `created_by`. */
const AUTHOR = /^(?:created|updated|modified)_?by$/i;

/** Whether a field or hidden member says where, when or by whom a tool was stored. Copies of one tool differ in these. */
export function isPlacementField(name: string): boolean {
  return PLACEMENT_FIELDS.test(name) || OWNER_ID.test(name) || AUTHOR.test(name);
}
