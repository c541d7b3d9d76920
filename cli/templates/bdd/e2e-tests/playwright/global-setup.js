import { rmSync } from 'node:fs';
import { DATA_FOLDER } from '../utils/sharedData.js';

export default function forgetEarlierRuns() {
  rmSync(DATA_FOLDER, { recursive: true, force: true });
}
