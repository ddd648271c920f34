import { isLeadIn, readInline, type Block } from './markdown.js';

/** The kind of section that a block is in, judging by the headings and lead-ins above it. */
export type Setting = 'forbidden' | 'ask-first' | 'demanded' | 'conventions' | 'description' | 'neutral';

const SETTINGS: [Setting, RegExp][] = [
  ['conventions', /\bdo'?s?\b.{1,7}\b(?:don'?ts?|do not)\b|\balways\b.{1,7}\bnever\b/i],
  [
    'ask-first',
    /\bask (?:first|before)|\b(?:requires?|needs?) (?:\w+ )?(?:approval|permission|confirmation)|要確認|需要?确认/i,
  ],
  [
    'forbidden',
    /^[^\p{L}]*[❌🚫⛔]|^[^\p{L}]*(?:(?:you |agents? )?(?:must|should) )?(?:never|don'?ts?|do not|not|avoid)(?: ever)?(?: (?:do|use|run|edit|modify|touch|commit))?(?: (?:any of )?(?:this|these|the following)(?: \w+)?)?[^\p{L}]*$|\b(?:what not to|things to avoid|to avoid[^\p{L}]*$|(?:(?:must|should|may|can) ?(?:not|never|n't)|never (?=do))(?: ever)?(?: ?(?:do|be done|use|touch|change))?[^\p{L}]*$)|^[^\p{L}]*(?:\w+ )?(?:forbidden|prohibit\w+|banned|disallowed|not allowed|anti-?patterns?)(?: \w+)?[^\p{L}]*$|禁止(?:事項|事项|行为|コマンド|命令|操作)?[:：]?$|^以下.{0,20}(?:しない|使わない)(?:でください|こと)[:：]?$|してはいけない|やらないこと|严禁|不要做|不做/iu,
  ],
  [
    'demanded',
    /^[^\p{L}]*(?:✅|(?:always|do|do's|dos|must|required)(?: do)?[^\p{L}]*$)|\b(?:must|should)(?: \w+)?:$|\bchecklist\b|^(?:\w+ )?before (?:\w+ ){0,2}(?:commit|submit|finish|push|open)|\bmandatory\b|必須|必须/iu,
  ],
  [
    'description',
    /^(?:for )?(?:examples?|e\.g|why|reasons?|rationale|benefits?)\b|\b(?:overview|structure|layout|architecture|(?:tech\w*|technology) stack|features|contents|references|resources|links|directories|key (?:files|components|concepts|dependencies|sections)|glossary|flow|how it works)\W*$|^(?:例|理由|示例)|概要|構成|構造|アーキテクチャ|技術スタック|概述|概览|简介|结构|架构|技术栈/i,
  ],
  [
    'conventions',
    /\b(?:rules?|conventions?|style|formatting|biome|prettier|standards?|guidelines?|practices|principles|polic(?:y|ies)|requirements|constraints|boundaries|naming|etiquette|discipline|preferences|commits?|pull requests?|PRs?|error handling|security)\b|規約|規則|ルール|方針|原則|注意|スタイル|コミット|规范|規範|约定|规则|约束|原则|风格|要求|提交/i,
  ],
];

const known = new WeakMap<Block, Setting>();

export function settingOf(block: Block): Setting {
  for (let above = block.parent; above; above = above.parent) {
    const setting = settingNamedBy(above);
    if (setting !== 'neutral') return setting;
  }
  const nearest = block.headings.at(-1);
  const own = nearest ? settingNamedBy(nearest) : 'neutral';
  if (own !== 'neutral') return own;
  const outer = block.headings
    .filter(({ isTitle }) => !isTitle)
    .map(settingNamedBy)
    .findLast((setting) => setting !== 'neutral');
  return outer === undefined ? 'neutral' : outer === 'description' ? outer : 'conventions';
}

export function settingNamedBy(block: Block): Setting {
  if (!known.has(block)) {
    const { prose } = readInline(block.source.slice(0, 300));
    const label = prose.replace(/ ?[(（][^()（）]*[)）]/g, '').replace(/^[\d.]+ /, '');
    // Only a heading or a lead-in describes what follows it. Other sentences may contain the same words by chance.
    const isLabel = block.kind === 'heading' || isLeadIn(block.source);
    known.set(block, (isLabel && SETTINGS.find(([, pattern]) => pattern.test(label))?.[0]) || 'neutral');
  }
  return known.get(block)!;
}
