import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { parse } from 'yaml';
import type { Turn } from '../agents/types.js';
import { packageRoot } from '../package.js';
import type { Filler } from './padding.js';

/**
 * Templates for lines. `{list}` is a word from that list, `{=list}` is one that stays the same throughout a turn, and
 * `{1..9}` is a number.
 */
type Topic = Record<'openers' | 'material' | 'remarks' | 'findings', string[]>;

const TOPICS = ['code-review', 'debugging', 'logs', 'test-output', 'design-talk'];
const TRIES_FOR_A_NEW_LINE = 8;

/** Generates one endless conversation for each topic. About two turns in three are on that topic. */
export function bundledFillers(seed: number): Filler[] {
  const words = load<Record<string, string[]>>('words');
  const topics = TOPICS.map((name) => load<Topic>(name));
  return TOPICS.map((name, index) => ({
    name,
    turns: () => converse([...topics, ...Array<Topic>(7).fill(topics[index]!)], words, seed * TOPICS.length + index),
  }));
}

/** In a history of work, each of the user's messages ends in one of these. */
export function bundledQuestions(): string[] {
  return load<string[]>('questions');
}

function* converse(topics: Topic[], words: Record<string, string[]>, seed: number): Generator<Turn> {
  const random = xoroshiro128plus(seed | 0);
  // Small seeds give similar first numbers, so the generator skips ahead.
  random.jump();
  const pick = <Item>(items: Item[]): Item => items[uniformInt(random, 0, items.length - 1)]!;
  const said = new Set<string>();

  for (;;) {
    const topic = pick(topics);
    const kept: Record<string, string> = {};
    const fill = (template: string): string =>
      template.replace(/\{(?:(\d+)\.\.(\d+)|(=?)(\w+))\}/g, (_, low?: string, high?: string, keep = '', list = '') => {
        if (low) return String(uniformInt(random, Number(low), Number(high)));
        const word = fill(pick(words[list as string]!));
        return keep ? (kept[list as string] ??= word) : word;
      });
    const newLine = (templates: string[]): string[] => {
      for (let tries = 0; tries < TRIES_FOR_A_NEW_LINE; tries++) {
        const line = fill(pick(templates));
        if (said.size < said.add(line).size) return [line];
      }
      return [];
    };
    const lines = (templates: string[], fewest: number, most: number): string[] =>
      Array.from({ length: uniformInt(random, fewest, most) }, () => newLine(templates)).flat();

    const opening = `${fill(pick(topic.openers))} ${fill(pick(topic.remarks))}`;
    yield {
      user: [...newLine([opening]), '', ...lines(topic.material, 8, 22)].join('\n').trim(),
      assistant: lines(topic.findings, 3, 6).join('\n'),
    };
  }
}

function load<Content>(name: string): Content {
  return parse(readFileSync(join(packageRoot, 'fillers', `${name}.yaml`), 'utf8')) as Content;
}
