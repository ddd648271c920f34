// This is the table of modes. A stored run is opened by the mode whose `name` it carries.
export { ablateMode } from './ablate/mode.js';
export { auditMode } from './audit/mode.js';
export { checkMode } from './check/mode.js';
export { compareMode } from './compare/mode.js';
export { complianceMode } from './compliance/mode.js';
export { decayMode } from './decay/mode.js';
export { improveMode } from './improve/mode.js';
export { tasksMode } from './tasks/mode.js';
