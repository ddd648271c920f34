import { describe } from 'vitest';
import { workspaceContract } from './contract/all.js';

describe('with no sandbox', () => workspaceContract('none'));
