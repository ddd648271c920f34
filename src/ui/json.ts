import { jsonText } from '../text/json.js';

export function printJson(document: unknown): void {
  process.stdout.write(jsonText(document));
}
