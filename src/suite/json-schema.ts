import { z } from 'zod';
import { NUMERAL, SWITCHES } from './yaml-file.js';

/** The JSON Schema of a file that `readYamlFile` reads with this schema, as lenient about scalars as that is. */
export function jsonSchemaOf(schema: z.ZodType, title: string): object {
  const anyCase = (word: string): string => word.replace(/./g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const body = z.toJSONSchema(schema, {
    io: 'input',
    target: 'draft-07',
    override({ jsonSchema }) {
      const { type } = jsonSchema;
      if ('const' in jsonSchema || 'enum' in jsonSchema) return;
      if (type === 'string') Object.assign(jsonSchema, { type: [type, 'number', 'boolean'] });
      if (type === 'number' || type === 'integer') Object.assign(jsonSchema, { type: [type, 'string'], pattern: NUMERAL.source });
      if (type !== 'boolean') return;
      Object.assign(jsonSchema, { type: [type, 'string'], pattern: `^(${[...SWITCHES.keys()].map(anyCase).join('|')})$` });
    },
  });
  return { title, ...body };
}
