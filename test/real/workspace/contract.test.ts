import { workspaceContract } from '../../workspace/contract/all.js';
import { withAndWithoutOverlays } from './modes.js';

withAndWithoutOverlays(workspaceContract);
