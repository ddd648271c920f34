import { readFileSync } from 'node:fs';

export function page(name) {
  return readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');
}

export function yamlBlocksOf(name) {
  return [...page(name).matchAll(/^```yaml\n(.*?)^```/gms)].map((block) => block[1]);
}
