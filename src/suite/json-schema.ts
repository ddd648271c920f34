import * as z from 'zod';
import { NUMERAL, SWITCHES } from './yaml-file.js';

/**
 * Returns the JSON Schema of a file that `readYamlFile` reads, and is as lenient about scalars as that function. Zod
 * cannot tell what a `preprocess` accepts, so `spellings` gives a pattern of further accepted text for each key.
 */
export function jsonSchemaOf(schema: z.ZodType, title: string, spellings: Record<string, string> = {}): object {
  const anyCase = (word: string): string => word.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const mayBeEmpty = [{}, []].some((empty) => schema.safeParse(empty).success);
  const body = z.toJSONSchema(mayBeEmpty ? schema.nullable() : schema, {
    io: 'input',
    target: 'draft-07',
    override({ jsonSchema }) {
      const { type, properties = {} } = jsonSchema;
      for (const [key, pattern] of Object.entries(spellings)) {
        const property = properties[key];
        if (typeof property === 'object') properties[key] = { anyOf: [property, { type: 'string', pattern }] };
      }
      if ('const' in jsonSchema || 'enum' in jsonSchema) return;
      if (type === 'string') Object.assign(jsonSchema, { type: [type, 'number', 'boolean'] });
      if (type === 'number' || type === 'integer')
        Object.assign(jsonSchema, { type: [type, 'string'], pattern: NUMERAL.source });
      if (type !== 'boolean') return;
      Object.assign(jsonSchema, {
        type: [type, 'string'],
        pattern: `^(${[...SWITCHES.keys()].map(anyCase).join('|')})$`,
      });
    },
  });
  return { title, ...body };
}
